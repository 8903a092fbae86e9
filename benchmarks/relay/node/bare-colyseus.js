// Colyseus at its cheapest: no state, no patch timer, and frames passed on as bytes, undecoded.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { host, port } from "./peer.js";

class Passing extends Room {
  onCreate() {
    this.patchRate = null;
    this.onMessage(0, (_, frame) => this.broadcastBytes(0, frame));
  }
}

const transport = new WebSocketTransport({ pingInterval: 20_000 });
// Its graceful shutdown would take SIGUSR2 for itself.
const server = new Server({ greet: false, gracefullyShutdown: false, transport });
server.define("tenka", Passing);
await server.listen(port, host, 4096);
