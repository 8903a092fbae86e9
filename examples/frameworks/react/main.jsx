import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { marksFor, NO_CHOICE, playTenka, startTenka, tapTerritory } from "tenka-relay";
import { TenkaMap, TenkaRoom, TenkaTable } from "tenka-relay/react";

const players = ["Ann", "Ben", "Cho"];
const link = decodeURIComponent(location.hash.slice(1));

/** A board of your own: the rules say what a tap means, and the map only draws. */
function OwnBoard() {
  const [{ game, choice }, setState] = useState(() => ({ game: startTenka(10, players, 2026), choice: NO_CHOICE }));
  function tap(territory) {
    const { choice: next, move } = tapTerritory(game, choice, territory);
    setState({ game: (move && playTenka(game, move)) ?? game, choice: next });
  }
  return <TenkaMap id="own" game={game} marks={marksFor(game, choice)} onTerritory={tap} />;
}

function App() {
  const [moves, setMoves] = useState(0);
  const [roomMoves, setRoomMoves] = useState(0);
  return (
    <>
      <p>
        Moves on this device: <output id="moves">{moves}</output>
      </p>
      <TenkaTable
        players={players}
        computers={[true, false, true]}
        rounds={10}
        seed={2026}
        onChange={(game) => setMoves(game.moves.length)}
      />
      <OwnBoard />
      <p>
        Moves in the room: <output id="room-moves">{roomMoves}</output>
      </p>
      {link && <TenkaRoom room={link} onMove={({ at }) => setRoomMoves(at + 1)} />}
    </>
  );
}

createRoot(document.getElementById("app")).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
