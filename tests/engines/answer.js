// Reads questions as JSON on standard input, and writes what the JavaScript engine makes of each.
import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { winChances } from "../../client/rules/chances/index.js";
import { readMap } from "../../client/rules/check-map.js";
import * as tenka from "../../client/rules/index.js";
import { readSaved } from "../../client/rules/load.js";
import { whyMalformed, whyRefused } from "../../client/rules/moves.js";
import { recordEntry } from "../../client/rules/record.js";
import { chancesByTurn, swings, turningPoints } from "../../client/rules/review/index.js";
import { gameFromView, playCompact } from "../../client/rules/room.js";
import { verifySealed } from "../../client/rules/sealed/verify.js";
import { sayRefusal } from "../../client/rules/words.js";
import { lcg } from "../client/rules/reference.js";

const said = (refusal, map) =>
  refusal ? ["en", "ja"].map((lang) => sayRefusal(tenka.TENKA_STRINGS[lang], refusal, lang, map)) : null;

function position(game, probe) {
  const { round, toPlay, phase, reserve, owners, armies, hands, deck, discards, trades, setUpLeft, out, winners } =
    game;
  const legal = tenka.tenkaMoves(game).map(tenka.writeTenkaMove);
  const refusal = whyMalformed(probe) ?? whyRefused(game, tenka.readTenkaMove(probe));
  return {
    turn: [game.first, round, toPlay, phase, reserve, game.conquered, setUpLeft, out, winners],
    board: [owners, armies],
    cards: [hands, deck, discards, trades],
    waiting: [game.occupying, game.shifting].map((way) => way && Object.values(way)),
    goal: [game.capitals ?? [], game.missions ?? []],
    counts: game.counts ?? {},
    rng: game.sealed ? null : game.rng,
    legal: [legal.length, crc32(JSON.stringify(legal))],
    probe: refusal && [refusal.reason, refusal.values],
  };
}

const exported = (game) => ({
  json: tenka.tenkaToJSON(game),
  line: tenka.encodeTenka(game),
  csv: tenka.tenkaToCSV(game),
  en: tenka.tenkaToText(game),
  ja: tenka.tenkaToText(game, tenka.TENKA_STRINGS.ja),
});

const ANSWERS = {
  game({ table, moves, sealed, probes }) {
    let game = gameFromView({ table, moves: [], sealed });
    const positions = [position(game, probes[0])];
    for (const [n, move] of moves.entries()) {
      game = playCompact(game, move, sealed?.reveals[n]);
      if (!game) return { positions };
      positions.push(position(game, probes[n + 1]));
    }
    return {
      positions,
      exports: exported(game),
      atOnce: position(gameFromView({ table, moves, sealed }), probes.at(-1)),
    };
  },
  chances({ table, moves, sealed }) {
    const games = [gameFromView({ table, moves: [], sealed })];
    for (const [n, move] of moves.entries()) games.push(playCompact(games[n], move, sealed?.reveals[n]));
    return games.map(winChances);
  },
  review({ table, moves, sealed }) {
    const games = [gameFromView({ table, moves: [], sealed })];
    for (const [n, move] of moves.entries()) games.push(playCompact(games[n], move, sealed?.reveals[n]));
    const history = { games, entries: moves.map((_, n) => recordEntry(games[n], games[n + 1])) };
    const chances = chancesByTurn(history);
    const work = swings(games.at(-1), history, chances);
    let step = work.next();
    while (!step.done) step = work.next();
    return { chances, turningPoints: turningPoints(history, chances), players: step.value };
  },
  classicPlayer({ table, state }) {
    const random = lcg(state);
    let game = tenka.replayTenka(table, []);
    while (!tenka.tenkaOver(game)) game = tenka.playTenka(game, tenka.sensibleTenkaMove(game, random));
    return game.moves.map(tenka.writeTenkaMove);
  },
  file({ hex }) {
    const { game, refusal } = readSaved(Buffer.from(hex, "hex"));
    return game ? exported(game) : said(refusal);
  },
  map: ({ hex }) => said(readMap(Buffer.from(hex, "hex")).refusal),
  proof: (save) => said(verifySealed({ table: save, moves: save.moves, sealed: save.sealed })),
};

const { ask, questions } = JSON.parse(readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(questions.map((question) => ANSWERS[ask](question))));
