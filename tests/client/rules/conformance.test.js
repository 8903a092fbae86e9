import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import {
  playTenka,
  readTenkaMove,
  replayTenka,
  sensibleTenkaMove,
  tenkaFromJSON,
  tenkaMoves,
  tenkaOver,
  tenkaToCSV,
  tenkaToJSON,
  writeTenkaMove,
} from "../../../client/rules/index.js";
import { dataFile, jsonLines, lcg } from "./reference.js";

for (const { covers, table, moves, checks } of jsonLines("conformance/games.jsonl")) {
  test(`the reference game that covers ${covers.join(", ")} passes every check`, () => {
    let game = replayTenka(table, []);
    for (const { after, legalCount, legalCrc32, refused, ...position } of checks) {
      while (game.moves.length < after) game = playTenka(game, readTenkaMove(moves[game.moves.length]));
      for (const [field, value] of Object.entries(position))
        assert.deepEqual(game[field], value, `${field} at ${after}`);
      const legal = tenkaMoves(game).map(writeTenkaMove);
      assert.deepEqual([legal.length, crc32(JSON.stringify(legal))], [legalCount, legalCrc32]);
      for (const move of refused) assert.equal(playTenka(game, readTenkaMove(move)), null, `${move} at ${after}`);
    }
    assert.equal(game.moves.length, moves.length);
    assert.deepEqual(replayTenka(table, moves.map(readTenkaMove)), game);
  });
}

for (const { table, lcgState, winners, moves } of jsonLines("conformance/classic-player.jsonl")) {
  test(`the classic player repeats the reference game from seed ${table.seed}`, () => {
    const random = lcg(lcgState);
    let game = replayTenka(table, []);
    while (!tenkaOver(game)) game = playTenka(game, sensibleTenkaMove(game, random));
    assert.deepEqual(game.moves.map(writeTenkaMove), moves);
    assert.deepEqual(game.winners, winners);
  });
}

for (const map of ["world", "europe"]) {
  test(`the saved game on the ${map} map is written back byte for byte`, () => {
    const saved = dataFile(`conformance/saved-${map}.json`);
    const game = tenkaFromJSON(saved);
    const unsigned = (text) => text.replace(/"generator": ".*"/, "");
    assert.equal(unsigned(tenkaToJSON(game)), unsigned(saved));
    assert.equal(tenkaToCSV(game), dataFile(`conformance/saved-${map}.csv`));
  });
}
