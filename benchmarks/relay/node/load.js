// The load generator. It reads a command to a line, as JSON, and answers each with a line. Any surprise ends it.
import { once } from "node:events";
import { createInterface } from "node:readline";
import WebSocket from "ws";
import { DIALECTS } from "./dialects.js";

let dialect;
let rooms = [];
let bytes = 0;

function connect(room, url, seat) {
  const socket = new WebSocket(url, { perMessageDeflate: false, skipUTF8Validation: true });
  const player = { socket, seat, reveal: "", greeted: false, heard: room.at };
  room.players[seat] = player;
  socket.on("open", () => dialect.opened?.(room, player));
  return new Promise((greeted, refused) => {
    socket.on("close", (code) => refused(new Error(`A socket was closed with ${code} before it had its room.`)));
    socket.on("message", (frame) => {
      bytes += frame.length;
      if (!player.greeted) {
        player.greeted = dialect.greet(room, player, frame);
        if (player.greeted) greeted();
      } else if (dialect.isEcho(room, player, frame)) {
        if (player.heard++ !== room.at) throw new Error("A move came twice.");
        if (--room.unheard === 0) {
          room.at++;
          room.done();
        }
      }
    });
  });
}

/** Sends a room's next move, and calls `done` once every socket of the room has had it. */
function move(room, done) {
  room.unheard = room.players.length;
  room.done = done;
  const seat = dialect.seatOf?.(room.game, room.at) ?? room.game.seats[room.at];
  room.players[seat].socket.send(dialect.frame(room));
}

const commands = {
  /** Opens the rooms' sockets, `together` rooms at a time, and waits until each has been greeted. */
  async open({ server, games, rooms: wanted, together }) {
    dialect = DIALECTS[server];
    for (const game of games) game.frames = game.moves.map((move, at) => JSON.stringify([at, move]));
    rooms = wanted.map((room) => ({ ...room, game: games[room.game], players: [] }));
    const waiting = rooms.values();
    const opener = async () => {
      for (const room of waiting) {
        const urls = await dialect.urls(room);
        await Promise.all(urls.map((url, seat) => connect(room, url, seat)));
      }
    };
    await Promise.all(Array.from({ length: together }, opener));
  },

  /** Plays `moves` in every room, each as soon as the one before has reached the whole room. */
  async rush({ moves }) {
    const play = (room) =>
      new Promise((finished) => {
        const end = room.at + moves;
        const next = () => (room.at === end ? finished() : move(room, next));
        next();
      });
    bytes = 0;
    await Promise.all(rooms.map(play));
    return { bytes };
  },

  /** Plays `moves` in all, at `rate` a second, room after room. A move that must wait for its room is timed from now. */
  pace({ moves, rate }) {
    const latencies = [];
    const queues = rooms.map(() => []);
    const began = performance.now();
    let sent = 0;
    return new Promise((finished) => {
      const send = (room, queue) =>
        move(room, () => {
          latencies.push(performance.now() - queue.shift());
          if (queue.length) send(room, queue);
          else if (latencies.length === moves) finished({ latencies });
        });
      const timer = setInterval(() => {
        for (; sent < Math.min(moves, ((performance.now() - began) * rate) / 1000); sent++) {
          const place = sent % rooms.length;
          if (queues[place].push(performance.now()) === 1) send(rooms[place], queues[place]);
        }
        if (sent === moves) clearInterval(timer);
      }, 1);
    });
  },

  async close() {
    const sockets = rooms.flatMap((room) => room.players.map((player) => player.socket));
    const open = sockets.filter((socket) => socket.readyState !== WebSocket.CLOSED);
    for (const socket of open) socket.close();
    await Promise.all(open.map((socket) => once(socket, "close")));
    rooms = [];
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { command, ...details } = JSON.parse(line);
  const began = performance.now();
  const timer = setTimeout(() => {
    throw new Error(`The server did not finish "${command}" in five minutes.`);
  }, 300_000);
  const answer = await commands[command](details);
  clearTimeout(timer);
  console.log(JSON.stringify({ ...answer, seconds: (performance.now() - began) / 1000 }));
}
process.exit();
