// Each server's wire protocol, spoken directly, so that no client library's cost or timers are in the figures.
//
// `urls` makes a room if need be, and gives an address for each of its sockets. `greet` takes a socket's frames until it
// returns true. `frame` is the move to send. `isEcho` says whether a frame is that move, and throws if it is a wrong one.

async function post(port, path, body = {}) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`http://127.0.0.1:${port}${path}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
  return response.json();
}

function expect(holds, frame) {
  if (!holds) throw new Error(`An unexpected frame came: ${String(frame).slice(0, 300)}`);
  return true;
}

const tenka = {
  urls: (room) => room.ports.map((port) => `ws://127.0.0.1:${port}/api/rooms/${room.code}/socket`),
  opened: (room, player) => player.socket.send(JSON.stringify({ type: "hello", token: room.tokens[player.seat] })),
  greet(room, player, frame) {
    const view = JSON.parse(frame);
    return expect(view.moves?.length === room.at && view.you === (player.seat < 4 ? player.seat : null), frame);
  },
  frame: (room) => room.game.frames[room.at],
  isEcho(room, player, frame) {
    const text = frame.latin1Slice();
    if (text[0] === "[") {
      const dice = room.game.dice[room.at];
      return expect(text === room.game.frames[room.at] && (!dice || player.reveal.includes(dice)), text);
    }
    if (text.startsWith('{"type":"reveal"')) player.reveal = text;
    else expect(text.startsWith('{"type":"presence"'), text);
    return false;
  },
};

const bare = {
  urls: (room) => room.ports.map((port) => `ws://127.0.0.1:${port}/${room.code}`),
  greet: () => true,
  frame: tenka.frame,
  isEcho: (room, _, frame) => expect(frame.latin1Slice() === room.game.frames[room.at], frame),
};

const JOIN_ROOM = 10;
const BYTES_OF_TYPE_0 = "\x11\x00";

const colyseus = {
  async urls({ ports, code, tokens }) {
    const seats = [await post(ports[0], "/matchmake/create/tenka", { code, token: tokens[0] })];
    const { processId, roomId } = seats[0].room;
    while (seats.length < ports.length)
      seats.push(await post(ports[0], `/matchmake/joinById/${roomId}`, { token: tokens[seats.length] }));
    return seats.map(({ sessionId }) => `ws://127.0.0.1:${ports[0]}/${processId}/${roomId}?sessionId=${sessionId}`);
  },
  greet(_, player, frame) {
    player.socket.send(Buffer.of(JOIN_ROOM));
    return expect(frame[0] === JOIN_ROOM, frame);
  },
  frame: (room) => Buffer.from(BYTES_OF_TYPE_0 + room.game.frames[room.at], "latin1"),
  isEcho: (room, _, frame) => expect(frame.latin1Slice() === BYTES_OF_TYPE_0 + room.game.frames[room.at], frame),
};

const event = (...parts) => `42/tenka,${JSON.stringify(parts)}`;

const boardgame = {
  async urls(room) {
    const [port] = room.ports;
    room.code = (await post(port, "/games/tenka/create", { numPlayers: 4 })).matchID;
    for (const seat of room.ports.keys()) {
      const joined = await post(port, `/games/tenka/${room.code}/join`, { playerID: `${seat}`, playerName: "Ann" });
      room.tokens[seat] = joined.playerCredentials;
    }
    return room.ports.map(() => `ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`);
  },
  greet(room, { socket, seat }, frame) {
    const text = frame.latin1Slice();
    if (text[0] === "0") socket.send("40/tenka,");
    else if (text.startsWith("40")) socket.send(event("sync", room.code, `${seat}`, room.tokens[seat], 4));
    return text.startsWith('42/tenka,["sync"');
  },
  // Its turns begin with seat 0, so the seats are counted from the game's first mover.
  seatOf: ({ seats }, at) => (seats[at] - seats[0] + 4) % 4,
  frame(room) {
    const [seat, next] = [room.at, room.at + 1].map((at) => `${boardgame.seatOf(room.game, at)}`);
    const payload = {
      type: "play",
      args: [room.game.moves[room.at], next],
      playerID: seat,
      credentials: room.tokens[seat],
    };
    return event("update", { type: "MAKE_MOVE", payload }, room.at, room.code, seat);
  },
  isEcho(room, player, frame) {
    const text = frame.latin1Slice();
    if (text === "2") player.socket.send("3");
    if (!text.startsWith('42/tenka,["update"')) return false;
    const move = JSON.stringify(room.game.moves[room.at]);
    return expect(text.includes(`"_stateID":${room.at + 1}`) && text.includes(move), text);
  },
};

export const DIALECTS = {
  tenka,
  colyseus,
  "bare-colyseus": colyseus,
  "bare-ws": bare,
  "synced-ws": bare,
  "boardgame-io": boardgame,
};
