// Copied into a project that has the package, and run there. The figures are those that the original Tenka publishes.
import assert from "node:assert/strict";
import * as tenka from "tenka-relay";
import { TENKA_BACK, tenkaCardId, tenkaCardOfId, tenkaDressing } from "tenka-relay/dressing";
import { TENKA_EUROPE_SHAPES, TENKA_SHAPES } from "tenka-relay/shapes";

const same = assert.deepEqual;
const { playTenka, startTenka, TENKA_STRINGS } = tenka;
const dealt = startTenka(10, ["Ann", "Ben", "Cho"], 2026);
const placed = playTenka(dealt, { kind: "place", territory: 1, armies: 4 });

same([dealt.toPlay, dealt.phase, dealt.reserve, tenka.tenkaMoves(dealt).length], [1, "reinforce", 4, 28]);
same([dealt.owners[1], dealt.armies[1], placed.armies[1], placed.phase], [1, 3, 7, "attack"]);
same(playTenka(placed, { kind: "attack", from: 0, to: 1, dice: 3 }), null);
same(playTenka(dealt, { kind: "place", territory: 0, armies: 99 }), null);
same(
  [tenka.territoriesHeld, tenka.reinforcementFor, tenka.continentsHeld].map((count) => count(dealt.owners, 0)),
  [14, 4, []],
);

let [state, played] = [1, dealt];
function random() {
  state = (state * 1664525 + 1013904223) % 2 ** 32;
  return state / 2 ** 32;
}
while (!tenka.tenkaOver(played)) played = playTenka(played, tenka.sensibleTenkaMove(played, random));
same([played.moves.length, played.phase, played.winners], [363, "over", [1]]);

const saved = tenka.tenkaToJSON(placed);
same([JSON.parse(saved).seed, JSON.parse(saved).moves], [2026, [["p", 1, 4]]]);
same([tenka.tenkaFromJSON(saved).armies[1], tenka.decodeTenka(tenka.encodeTenka(placed)).armies[1]], [7, 7]);
same([tenka.tenkaFromJSON(saved.replace('["p",1,4]', '["p",0,4]')), tenka.decodeTenka("?")], [null, null]);
same(tenka.tenkaToText(placed).split("\n"), [
  "Tenka: Ann, Ben, Cho; 10 rounds; seed 2026",
  "Round 1",
  "Ben places 4 on Northwest Territory.",
  "",
]);
same(tenka.tenkaToText(placed, TENKA_STRINGS.ja).split("\n")[2], "Benがノースウェスト準州に4部隊を置く。");
same(tenka.tenkaToCSV(placed).split("\r\n").slice(0, 2), [
  "move,round,seat,player,kind,from,to,armies,dice,attack,defend,attackerLost,defenderLost,throws,took,cards,out,winners",
  "1,1,2,Ben,place,,northwestTerritory,4,,,,,,,,,,",
]);

const day = new Date("2026-10-06T10:00:00Z");
same([tenka.tenkaDay(day), tenka.tenkaDailySeed(day)], ["2026-10-06", 20261006]);

const europe = tenka.tenkaMapOf(startTenka(10, ["Ann", "Ben"], 5, "auto", "europe"));
same([europe.territories.length, europe.continents.length, tenka.TENKA_MAPS.europe], [49, 11, europe]);
same(
  tenka.TENKA_CONTINENTS.map(({ territories, bonus }) => `${territories.length}+${bonus}`),
  ["9+5", "4+2", "7+5", "6+3", "12+7", "4+2"],
);
same([tenka.tenkaNeighbours(0), tenka.TENKA_TERRITORIES[29].name], [[1, 3, 29], "Kamchatka"]);
same([TENKA_SHAPES.width, TENKA_SHAPES.height, TENKA_SHAPES.outlines.length], [2000, 984, 42]);
same(TENKA_EUROPE_SHAPES.labels.length, 49);

const { choice, move } = tenka.tapTerritory(placed, tenka.NO_CHOICE, 1);
same([move, choice.from, tenka.marksFor(placed, choice)], [null, 1, { chosen: 1, reach: [0, 3, 4, 2], target: null }]);
same(tenka.battleLosses([6, 3, 2], [5, 3]), { attackerLost: 1, defenderLost: 1 });
same([0, 1, 2, 43].map(tenka.cardKind), ["land", "sea", "air", "wild"]);
same([tenka.setsIn([0, 1, 2, 43]).length, [0, 5, 6].map((n) => tenka.tradeValue(n))], [4, [4, 15, 20]]);

same(tenka.tenkaSay(TENKA_STRINGS.ja.moveIn, { n: 3 }), "3部隊を進める");
same(tenka.territoryNameIn(TENKA_STRINGS.ja, "japan"), "日本");
same(tenka.tenkaStrings("en", { endTurn: "Fin" }).endTurn, "Fin");

same(tenkaCardId("world", 11), "tenka-world-11");
same(["tenka-europe-7", "tenka-wild"].map(tenkaCardOfId), [{ map: "europe", territory: 7 }, { wild: true }]);
same([Object.keys(tenkaDressing({ sound: true })), TENKA_BACK.mark], [["die", "card", "back"], "天"]);
