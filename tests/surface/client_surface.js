// Prints the client's public names, one to a line. Options and handles are read from the JSDoc types.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { ROOM_EVENTS } from "../../client/elements/events.js";
import { camel, ROOM, TABLE } from "../../client/elements/shell.js";

const client = new URL("../../client/", import.meta.url);
const pathOf = (name) => fileURLToPath(new URL(name, client));
const read = (name) => readFileSync(pathOf(name), "utf8");
const { exports } = JSON.parse(read("package.json"));
const entries = Object.entries(exports).filter(([, files]) => files.default);

for (const [entry, files] of entries) {
  console.log(`npm ${entry}`);
  for (const name of Object.keys(await import(new URL(files.default, client)))) console.log(`npm ${entry} ${name}`);
}

const program = ts.createProgram(["ui.js", "dressing.js", "relay/index.js", "element.js"].map(pathOf), {
  allowJs: true,
  strict: true,
  module: ts.ModuleKind.NodeNext,
  lib: ["lib.es2022.d.ts"],
  types: [],
});
const checker = program.getTypeChecker();
const exported = (file, name) =>
  checker.tryGetMemberInModuleExports(name, checker.getSymbolAtLocation(program.getSourceFile(pathOf(file))));
const typeOf = (symbol) => checker.getTypeOfSymbol(symbol).getNonNullableType();
const declared = (file, name) => checker.getDeclaredTypeOfSymbol(exported(file, name));
const called = (file, name) => typeOf(exported(file, name)).getCallSignatures()[0];
const argument = (signature, nth) => typeOf(signature.parameters[nth]);
const member = (type, name) => typeOf(type.getProperty(name));

function list(label, type) {
  if (!type.getProperties().length) throw new Error(`Nothing was found for ${label}.`);
  for (const { name } of type.getProperties()) console.log(`${label} ${name}`);
}

const mount = called("ui.js", "mountTenka");
list("npm ./ui mountTenka option", argument(mount, 1));
list("npm ./ui mountTenka handle", mount.getReturnType());
list("npm ./ui mountTenka slot", member(mount.getReturnType(), "slots"));
list("npm ./ui tenkaMapSvg option", argument(called("ui.js", "tenkaMapSvg"), 1));
list("npm . game", member(mount.getReturnType(), "game").getCallSignatures()[0].getReturnType());

const dress = called("dressing.js", "tenkaDressing");
list("npm ./dressing tenkaDressing option", argument(dress, 0));
list("npm ./dressing tenkaDressing option back", member(argument(dress, 0), "back"));
for (const part of dress.getReturnType().getProperties()) {
  list(`npm ./dressing ${part.name} given`, argument(typeOf(part).getCallSignatures()[0], 0));
}

const connect = called("relay/index.js", "connectRoom");
list("npm ./relay connectRoom option", argument(connect, 0));
list("npm ./relay connectRoom timing", member(argument(connect, 0), "timing"));
list("npm ./relay connectRoom handle", connect.getReturnType());
list("npm ./relay connectRoom event", declared("relay/index.js", "RoomEvents"));
const { RelayError } = await import(new URL("relay/index.js", client));
for (const name of Object.keys(new RelayError({}))) if (name !== "name") console.log(`npm ./relay RelayError ${name}`);

for (const [tag, kind] of Object.entries({ room: ROOM, table: TABLE })) {
  for (const name of ["lang", ...kind.settings.split(" ")]) console.log(`tag tenka-${tag} setting ${name}`);
  for (const name of ["ready", ...kind.readings, ...kind.methods]) console.log(`tag tenka-${tag} member ${name}`);
}
for (const name of JSON.parse(/attributeFilter: (\[.*?\])/.exec(read("elements/standings.js"))[1])) {
  console.log(`tag tenka-standings setting ${name}`);
}
for (const name of ROOM_EVENTS) {
  console.log(`tag tenka-room event tenka-${name}`);
  list(`tag tenka-room event tenka-${name} detail`, member(declared("element.js", "TenkaRoomEvents"), name));
}
for (const [, name, detail] of read("elements/table.js").matchAll(/emit\("([\w-]+)", \{(.*?)\}/g)) {
  console.log(`tag tenka-table event tenka-${name}`);
  for (const [, key] of detail.matchAll(/(?:^|,) (\w+)/g))
    console.log(`tag tenka-table event tenka-${name} detail ${key}`);
}

// React's own types are left out, so its props are those of the types that this package adds to them.
list("npm ./react TenkaMap prop", declared("local/picture.js", "TenkaMapOptions"));
list("npm ./react TenkaTable prop", declared("local/mount.js", "TenkaTableOptions"));
list("npm ./react TenkaRoom prop", declared("elements/types.js", "TenkaRoomSettings"));
for (const name of ROOM_EVENTS) console.log(`npm ./react TenkaRoom prop ${camel(`on-${name}`)}`);
for (const [component, { props, emits = [] }] of Object.entries(await import(new URL("vue.js", client)))) {
  for (const name of props) console.log(`npm ./vue ${component} prop ${name}`);
  for (const name of emits) console.log(`npm ./vue ${component} event ${name}`);
}

const drawn = readdirSync(pathOf("table"), { recursive: true }).filter((name) => name.endsWith(".js"));
for (const file of drawn) {
  for (const [, name] of read(`table/${file}`).matchAll(/var\((--tk-[a-z-]*[a-z])[,)]/g)) console.log(`css ${name}`);
}
