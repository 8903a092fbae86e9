// The floor: Node's `ws` passing each frame on to the sockets that share its path.
import { WebSocketServer } from "ws";
import { host, port } from "./peer.js";

const rooms = new Map();
new WebSocketServer({ host, port, backlog: 4096 }).on("connection", (socket, { url }) => {
  if (!rooms.has(url)) rooms.set(url, new Set());
  const room = rooms.get(url).add(socket);
  socket.on("message", (frame) => {
    for (const member of room) member.send(frame, { binary: false });
  });
  socket.on("close", () => room.delete(socket));
  socket.send("ready");
});
