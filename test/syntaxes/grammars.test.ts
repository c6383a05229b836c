import { readFileSync } from "node:fs";
import path from "node:path";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json";
import { projectRoot } from "../../server/tools/support/tools";

const read = (file) => readFileSync(path.join(projectRoot, file));

/** The scopes that VS Code's Java grammar gives to the places where a hint could stand. */
const java = {
  scopeName: "source.java",
  patterns: [
    { name: "comment.block.java", begin: "/\\*", end: "\\*/" },
    { name: "comment.line.double-slash.java", begin: "//", end: "$" },
    { name: "string.quoted.double.java", begin: '"', end: '"' },
  ],
};

const { grammars } = manifest.contributes;
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(read("node_modules/vscode-oniguruma/release/onig.wasm")).then(() => oniguruma),
  loadGrammar: async (scope) => {
    const contributed = grammars.find(({ scopeName }) => scopeName === scope);
    return contributed ? JSON.parse(read(contributed.path).toString()) : java;
  },
  getInjections: (scope) => grammars.filter(({ injectTo }) => injectTo?.includes(scope)).map((g) => g.scopeName),
});

/** Each token that our grammars colour, as `text:first.two` of its scope. */
async function coloured(scopeName, line) {
  const { tokens } = (await registry.loadGrammar(scopeName)).tokenizeLine(line, textmate.INITIAL);
  return tokens
    .filter(({ scopes }) => scopes.length > 1 && scopes.at(-1).includes("oopredict"))
    .map(
      ({ startIndex, endIndex, scopes }) =>
        `${line.slice(startIndex, endIndex)}:${scopes.at(-1).split(".", 2).join(".")}`,
    );
}

describe("the chain notation", () => {
  test.each([
    ["a.Tree.get(Object)  // Tree.java:3, 71%", ["a.Tree.get(Object):entity.name", "// Tree.java:3, 71%:comment.line"]],
    ["entry.Point.run()  // x", ["entry.Point.run():entity.name", "// x:comment.line"]],
    [" <1%  (no access)", ["<1%:constant.numeric", "(no access):comment.other"]],
    [">99%  this.size=", [">99%:constant.numeric", "this:variable.language", "size=:string.unquoted"]],
    ["100%  Größe$1.this$0", ["100%:constant.numeric", "Größe$1:entity.name", "this$0:variable.other"]],
    ["  9% (<1%)  resize(…)", ["9%:constant.numeric", "(<1%):comment.other", "resize(…):entity.name"]],
    [
      " [new Node(…) | -]",
      ["[:keyword.control", "new Node(…):entity.name", "|:keyword.control", "-:comment.other", "]:keyword.control"],
    ],
    ["entry  → S1 93%", ["entry:keyword.control", "→:keyword.operator", "S1:entity.name", "93%:constant.numeric"]],
    ["S1     S2.exit", ["S1:entity.name", "S2:entity.name", "exit:variable.other"]],
    [
      " ([A.b])×6.5 …",
      [
        "(:keyword.control",
        "[:keyword.control",
        "A:entity.name",
        "b:variable.other",
        "]:keyword.control",
        "):keyword.control",
        "×6.5:keyword.control",
        "…:comment.other",
      ],
    ],
  ])("%s", async (line, expected) => {
    expect(await coloured("source.oopredict-chain", line)).toEqual(expected);
  });
});

describe("hint comments", () => {
  const prefix = "oopredict::keyword.other";
  test.each([
    ["if (a) { // oopredict: likely", [prefix, "likely:support.type"]],
    ["/* oopredict: unlikely */ if (a)", [prefix, "unlikely:support.type"]],
    ["//oopredict:0.9", [prefix, "0.9:constant.numeric"]],
    ["/* oopredict: 90%*/", [prefix, "90%:constant.numeric"]],
    ["// oopredict: trips 8", [prefix, "trips:support.type", "8:constant.numeric"]],
    ["// oopredict: Trips = 1_000.", [prefix, "Trips:support.type", "1_000:constant.numeric"]],
    ["// oopredict: likelyish", [prefix]],
    ["// see oopredict: likely", []],
    ['String s = "// oopredict: likely";', []],
  ])("%s", async (line, expected) => {
    expect(await coloured("source.java", line)).toEqual(expected);
  });
});
