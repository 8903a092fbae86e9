<script setup>
import { marksFor, NO_CHOICE, playTenka, startTenka, tapTerritory } from "tenka-relay";
import { TenkaMap, TenkaRoom, TenkaTable } from "tenka-relay/vue";
import { ref, shallowRef } from "vue";

const players = ["Ann", "Ben", "Cho"];
const link = decodeURIComponent(location.hash.slice(1));
const moves = ref(0);
const roomMoves = ref(0);

// A board of your own: the rules say what a tap means, and the map only draws.
const game = shallowRef(startTenka(10, players, 2026));
const choice = shallowRef(NO_CHOICE);
function tap(territory) {
  const tapped = tapTerritory(game.value, choice.value, territory);
  choice.value = tapped.choice;
  if (tapped.move) game.value = playTenka(game.value, tapped.move) ?? game.value;
}
</script>

<template>
  <p>Moves on this device: <output id="moves">{{ moves }}</output></p>
  <TenkaTable :players :computers="[true, false, true]" :rounds="10" :seed="2026" @change="moves = $event.moves.length" />
  <TenkaMap id="own" :game :marks="marksFor(game, choice)" @territory="tap" />
  <p>Moves in the room: <output id="room-moves">{{ roomMoves }}</output></p>
  <TenkaRoom v-if="link" :room="link" @move="roomMoves = $event.at + 1" />
</template>
