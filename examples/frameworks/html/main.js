// No bundler: the browser loads the package's files as they are.
import "./node_modules/tenka-relay/element-define.js";

document.querySelector("tenka-table").addEventListener("tenka-change", ({ detail }) => {
  document.getElementById("moves").value = detail.game.moves.length;
});

const link = decodeURIComponent(location.hash.slice(1));
if (link) {
  const room = document.body.appendChild(document.createElement("tenka-room"));
  room.room = link;
  room.addEventListener("tenka-move", ({ detail }) => {
    document.getElementById("room-moves").value = detail.at + 1;
  });
}
