// Prints the client's public names, one to a line.
import { readFileSync } from "node:fs";
import { ROOM_EVENTS } from "../../client/elements/events.js";
import { ROOM, TABLE } from "../../client/elements/shell.js";

const client = new URL("../../client/", import.meta.url);
const { exports } = JSON.parse(readFileSync(new URL("package.json", client), "utf8"));

for (const [entry, files] of Object.entries(exports)) {
  console.log(`npm ${entry}`);
  if (!files.default) continue;
  for (const name of Object.keys(await import(new URL(files.default, client)))) console.log(`npm ${entry} ${name}`);
}
for (const [tag, kind] of Object.entries({ room: ROOM, table: TABLE })) {
  for (const name of kind.settings.split(" ")) console.log(`tag tenka-${tag} attribute ${name}`);
  for (const name of [...kind.readings, ...kind.methods]) console.log(`tag tenka-${tag} member ${name}`);
}
for (const name of ROOM_EVENTS) console.log(`tag tenka-room event tenka-${name}`);
const table = readFileSync(new URL("elements/table.js", client), "utf8");
for (const [, name] of table.matchAll(/emit\("([\w-]+)"/g)) console.log(`tag tenka-table event tenka-${name}`);
