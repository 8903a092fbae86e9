// Compares each module in one folder with its served form in another: the same texts, and the same exports.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import ts from "typescript";

const { sources, minified, served, names, bundled } = JSON.parse(readFileSync(0, "utf8"));

function leaves(path) {
  const file = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest);
  const found = [];
  const visit = (node) => {
    found.push(`${node.kind} ${node === file ? "" : (node.text ?? "")}`);
    ts.forEachChild(node, visit);
  };
  visit(file);
  return found;
}

const exported = async (folder, name) =>
  Object.entries(await import(pathToFileURL(`${folder}/${name}`))).map(([key, value]) => [key, typeof value]);

for (const name of names) assert.deepEqual(leaves(`${minified}/${name}`), leaves(`${sources}/${name}`), name);
for (const name of bundled) assert.deepEqual(await exported(served, name), await exported(sources, name), name);
