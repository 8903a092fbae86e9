<script>
  import "tenka-relay/element/define";

  const link = decodeURIComponent(location.hash.slice(1));
  let moves = $state(0);
  let roomMoves = $state(0);
</script>

<p>Moves on this device: <output id="moves">{moves}</output></p>
<tenka-table
  players={["Ann", "Ben", "Cho"]}
  computers={[true, false, true]}
  rounds={10}
  seed={2026}
  ontenka-change={({ detail }) => (moves = detail.game.moves.length)}
></tenka-table>
<p>Moves in the room: <output id="room-moves">{roomMoves}</output></p>
{#if link}
  <tenka-room room={link} ontenka-move={({ detail }) => (roomMoves = detail.at + 1)}></tenka-room>
{/if}
