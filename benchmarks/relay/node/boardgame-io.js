// boardgame.io in memory, with a board of Tenka's size. A move changes one number, and no rule is checked.
import { createRequire } from "node:module";
import { host, port } from "./peer.js";

const { Server, SocketIO } = createRequire(import.meta.url)("boardgame.io/server");
const TERRITORIES = 42;

const tenka = {
  name: "tenka",
  disableUndo: true,
  setup: () => ({
    owners: Array.from({ length: TERRITORIES }, (_, territory) => territory % 4),
    armies: Array(TERRITORIES).fill(3),
    deck: Array.from({ length: TERRITORIES + 2 }, (_, card) => card),
    hands: [[], [], [], []],
    phase: "reinforce",
    reserve: 3,
  }),
  moves: {
    play({ G, ctx, events }, move, next) {
      const territory = Number.isInteger(move[1]) ? move[1] % TERRITORIES : 0;
      G.armies[territory] = (G.armies[territory] % 9) + 1;
      if (next !== ctx.currentPlayer) events.endTurn({ next });
    },
  },
};

const transport = new SocketIO({ socketOpts: { transports: ["websocket"], perMessageDeflate: false } });
// Its `run` takes no address, and Koa hands whatever it is given as the port to `listen`.
await Server({ games: [tenka], origins: false, transport }).run({ port: { host, port, backlog: 4096 } });
