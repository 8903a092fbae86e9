import { tenkaToCSV } from "../../rules/csv.js";
import { tenkaToJSON } from "../../rules/saved.js";
import { recordText } from "../../rules/sentences.js";
import { downloadFile } from "../download.js";
import { withRuleWords } from "../rule-words.js";
import { offerText } from "./copy.js";
import { historyOf } from "./history.js";

/** @import { FileKind, Table } from "../types.js" */

const TYPES = { json: "application/json", txt: "text/plain", csv: "text/csv" };

/** @param {Table} table @param {FileKind} kind */
async function write(table, kind) {
  const { strings: own, locale } = table.options;
  // A walkover or a ruling ends the table's game, but a file holds the board as its last move left it.
  const game = { ...table.game, phase: historyOf(table, 1).games.at(-1)?.phase ?? table.game.phase };
  const strings = game.rules ? await withRuleWords(own, locale) : own;
  const writers = { json: tenkaToJSON, csv: tenkaToCSV, txt: () => recordText(game, strings, locale) };
  return new Blob([writers[kind](game)], { type: `${TYPES[kind]};charset=utf-8` });
}

/**
 * Saves the game as a file. It always goes through a blob: a browser would open another origin's address in place of
 * the page. Rejects if the file could not be fetched.
 * @param {Table} table @param {FileKind} kind
 */
export async function saveGame(table, kind) {
  const { game, options } = table;
  const file = await (options.fetchFile?.(kind) ?? write(table, kind));
  const name = `tenka-${game.seed ?? "sealed"}-${game.moves.length}.${kind}`;
  downloadFile(file, name);
  // A frame's sandbox may have dropped that download, and a script has no way to tell.
  if (parent !== window) offerText(table, name, await file.text(), table.say("saveByCopy"));
}
