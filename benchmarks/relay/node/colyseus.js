// Colyseus doing the relay's job: the token, the turn, the rules from our npm package, and a synced write to Redis
// before each broadcast. It has no schema state and no patch timer, and a frame is passed on as the bytes that came.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Redis } from "ioredis";
import { playTenka, readTenkaMove, replayTenka } from "../../../client/rules/index.js";
import { host, port } from "./peer.js";

const redis = new Redis(process.env.REDIS_URL, { enableAutoPipelining: true });

class Tenka extends Room {
  /** A room's list in Redis has its table and its seats' tokens, and then a frame for each move. */
  async onCreate({ code }) {
    const [{ table, tokens }, ...frames] = (await redis.lrange(code, 0, -1)).map((entry) => JSON.parse(entry));
    const moves = frames.map(([, move]) => readTenkaMove(move));
    this.game = replayTenka(table, moves);
    this.code = code;
    this.tokens = tokens;
    this.storing = false;
    this.patchRate = null;
    this.onMessage(0, this.play.bind(this));
  }

  onJoin(client, { token }) {
    client.userData = this.tokens.indexOf(token);
  }

  async play(client, frame) {
    const text = frame.toString();
    const [at, compact] = JSON.parse(text);
    const move = readTenkaMove(compact);
    const mayMove = !this.storing && client.userData === this.game.toPlay && at === this.game.moves.length;
    const game = mayMove && move && playTenka(this.game, move);
    if (!game) return client.send("refused", at);
    this.storing = true;
    try {
      await redis.rpush(this.code, text);
      this.game = game;
      this.broadcastBytes(0, frame);
    } finally {
      this.storing = false;
    }
  }
}

const transport = new WebSocketTransport({ pingInterval: 20_000 });
// Its graceful shutdown would take SIGUSR2 for itself.
const server = new Server({ greet: false, gracefullyShutdown: false, transport });
server.define("tenka", Tenka);
await server.listen(port, host, 4096);
