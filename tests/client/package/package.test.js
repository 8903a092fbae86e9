import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createContext, runInContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const root = fileURLToPath(new URL("../../../", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "tenka-package-"));
const project = join(folder, "project");
const installed = join(project, "node_modules/tenka-relay");
const read = (path) => readFileSync(join(root, path), "utf8");
const original = JSON.parse(read("tests/data/original-exports.json"));
let scripts = 0;

async function run(command, args, cwd = project) {
  const done = await promisify(execFile)(command, args, { cwd, timeout: 200_000 }).catch((error) =>
    assert.fail(`${error.stdout}${error.stderr}${error.message}`),
  );
  return done;
}

/** Runs a module in the project, and returns what it prints. A warning counts as a fault. */
async function node(source) {
  const name = `script-${scripts++}.js`;
  writeFileSync(join(project, name), source);
  const { stdout, stderr } = await run(process.execPath, [name]);
  assert.equal(stderr, "");
  return stdout.trim();
}

async function bundle(contents, options) {
  const stdin = { contents, resolveDir: project, loader: "jsx" };
  const built = await build({ stdin, bundle: true, minify: true, write: false, charset: "utf8", ...options });
  return built.outputFiles[0].text;
}

before(async () => {
  // A copy is packed, since packing writes the type declarations beside the sources.
  const filter = (path) => !/client[\\/](types|node_modules)$|\.tgz$/.test(path);
  cpSync(join(root, "client"), join(folder, "client"), { recursive: true, filter });
  symlinkSync(join(root, "node_modules"), join(folder, "node_modules"));
  mkdirSync(project);
  await run("npm", ["pack", "--offline", "--pack-destination", project], join(folder, "client"));
  const [tarball] = readdirSync(project);
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  await run("npm", ["install", "--offline", "--no-audit", "--no-fund", `./${tarball}`]);
});

after(() => rmSync(folder, { recursive: true }));

test("the package installs alone, with its readme and the project's licence", () => {
  assert.deepEqual(
    readdirSync(join(project, "node_modules")).filter((name) => name[0] !== "."),
    ["tenka-relay"],
  );
  assert.equal(readFileSync(join(installed, "LICENSE"), "utf8"), read("LICENSE"));
  assert.equal(readFileSync(join(installed, "README.md"), "utf8"), read("client/README.md"));
});

test("every entry imports where there is no DOM, and exports just its public names", async () => {
  const components = ["TenkaMap", "TenkaRoom", "TenkaTable"];
  const expected = {
    "": [...original.function, ...original.constant].sort(),
    "/shapes": ["TENKA_EUROPE_SHAPES", "TENKA_JAPAN_SHAPES", "TENKA_SHAPES", "shapesOf"],
    "/ui": ["mountTenka", "tenkaMapSvg"],
    "/element": ["TenkaRoom", "TenkaTable"],
    "/element/define": [],
    "/react": components,
    "/vue": components,
    "/dressing": ["TENKA_BACK", "tenkaCardId", "tenkaCardOfId", "tenkaDressing"],
    "/relay":
      "RelayError acceptSeat callRelay connectRoom createRoom joinRoom newToken newValue readRoom readRoomCode startRoom".split(
        " ",
      ),
  };
  const found = await node(`
    const names = {};
    for (const entry of ${JSON.stringify(Object.keys(expected))}) {
      names[entry] = Object.keys(await import("tenka-relay" + entry));
    }
    console.log(JSON.stringify(names));`);
  assert.deepEqual(JSON.parse(found), expected);
});

test("the original's published examples give its published results", () => node(read("tests/client/package/facts.js")));

test("the declarations have every name and type of the original, and catch mistakes in each entry", async () => {
  const names = [...original.function, ...original.constant, ...original.type.map((name) => `type ${name}`)];
  writeFileSync(join(project, "names.ts"), `export { ${names} } from "tenka-relay";`);
  writeFileSync(join(project, "usage.ts"), read("tests/client/package/usage.ts"));
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "es2022", types: [] };
  writeFileSync(
    join(project, "tsconfig.json"),
    JSON.stringify({ compilerOptions: { ...compilerOptions, skipDefaultLibCheck: true }, include: ["*.ts"] }),
  );
  await run(process.execPath, [join(root, "node_modules/typescript/bin/tsc")]);
});

test("the rules shake down to a part of the main entry, and still know every map and variant", async () => {
  const whole = await bundle('export * from "tenka-relay"', { format: "esm" });
  const rules = await bundle(`
    import { startTenka, tenkaMoves } from "tenka-relay";
    globalThis.moves = tenkaMoves(startTenka(10, ["A", "B"], 1, "auto", "europe", { goal: "capitals" }))[0].kind;`);
  assert.ok(gzipSync(rules).length < gzipSync(whole).length / 2);
  assert.ok(whole.includes("部隊を進める") && !rules.includes("部隊を進める"));
  // A bare context has the language's own objects and nothing else.
  const bare = createContext({ TextEncoder, TextDecoder });
  runInContext(rules, bare);
  assert.equal(bare.moves, "capital");
});

test("importing element/define for its effect survives a bundler", async () => {
  assert.match(await bundle('import "tenka-relay/element/define"'), /customElements\.define\("tenka-table"/);
});

test("no module computes the address of an import, which some bundlers can't follow inside a package", () => {
  const files = readdirSync(installed, { recursive: true }).filter((name) => /(?<!loader)\.js$/.test(name));
  const computing = files.filter((name) => /\bimport\((?!["')])/.test(readFileSync(join(installed, name), "utf8")));
  assert.deepEqual(computing, []);
});

test("React and Vue render all three components on a server, and draw the same map", async () => {
  const guide = /```jsx\n(.*?)```/s.exec(read("docs/client.md"))[1];
  const match = await bundle(guide, { format: "esm", jsx: "automatic", packages: "external" });
  writeFileSync(join(project, "match.js"), match);
  const printed = await node(`
    import { createElement } from "react";
    import { renderToStaticMarkup } from "react-dom/server";
    import { startTenka } from "tenka-relay";
    import * as react from "tenka-relay/react";
    import * as vue from "tenka-relay/vue";
    import { h } from "vue";
    import { renderToString } from "vue/server-renderer";
    import { Match } from "./match.js";
    const game = startTenka(10, ["Ann", "<Ben>", ""], 2026);
    const cases = {
      TenkaMap: { game, marks: { chosen: 1, reach: [0, 3], target: 3 }, colours: ["teal"], onTerritory() {} },
      TenkaTable: { id: "t", rounds: 10, players: ["Ann", "Ben"] },
      TenkaRoom: { id: "r", room: "K7MQ2XHD", token: "secret" },
    };
    const drawn = { Match: renderToStaticMarkup(createElement(Match, { room: "K7MQ2XHD" })) };
    for (const [name, props] of Object.entries(cases)) {
      drawn[name] = [renderToStaticMarkup(createElement(react[name], props)), await renderToString(h(vue[name], props))];
    }
    const worded = { ...cases.TenkaMap, locale: "ja-JP", strings: { boardNeutral: "Nobody" } };
    worded.game = { ...game, owners: game.owners.with(0, -1) };
    drawn.worded = [renderToStaticMarkup(createElement(react.TenkaMap, worded)), await renderToString(h(vue.TenkaMap, worded))];
    console.log(JSON.stringify(drawn));`);
  const drawn = JSON.parse(printed);
  assert.equal(drawn.Match, "<tenka-room></tenka-room>");
  assert.deepEqual(drawn.TenkaTable, Array(2).fill('<div id="t"></div>'));
  assert.deepEqual(drawn.TenkaRoom, Array(2).fill('<tenka-room id="r"></tenka-room>'));
  const [inReact, inVue] = drawn.TenkaMap.map((svg) => svg.slice(svg.indexOf(">")));
  assert.equal(inReact, inVue);
  assert.equal(inReact.match(/role="button"/g).length, 42);
  assert.match(inReact, /aria-label="Northwest Territory, &lt;Ben&gt;, armies 3"/);
  assert.equal(inReact.match(/tk-ring-(reach|chosen|target)"/g).length, 4);
  for (const svg of drawn.worded) {
    for (const label of [/="世界"/, /="アラスカ\W+Nobody/, /プレイヤー ?3/]) assert.match(svg, label);
    assert.doesNotMatch(svg, /armies|Player/);
  }
});

test("the manual's examples that need no page print what they say", async () => {
  const manual = read("docs/client.md") + read("client/README.md");
  const blocks = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  const pageless = blocks.filter((code) => !code.includes("document."));
  assert.equal(pageless.length, 3);
  for (const code of pageless) {
    const checked = code.replace(/^(.*); \/\/ → (.*)$/gm, "assert.deepEqual($1, $2);");
    await node(`import assert from "node:assert/strict";\n${checked}`);
  }
});
