/** The formats that are passed on to other people and programs. */
import { spawnSync } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { lineHashes } from "../../server/src/cli/line-hashes";
import { SCANNER } from "../advice/support";
import { AWKWARD_FOLDER, AWKWARD_SOURCE } from "../fixtures/awkward";
import { cliPath } from "../../server/tools/support/tools";
import { project } from "./run";

const FILE = `src/${AWKWARD_FOLDER}/Kö$ten.java`;
const FILES = { [FILE]: AWKWARD_SOURCE, "src/Other.java": "class Other { Object x; }" };

test("SARIF names the finding's file and columns, and --fail-on-findings fails on it", () => {
  const { run, root } = project(FILES);
  const { status, stdout } = run("analyze", "src", "--format", "sarif", "--fail-on-findings");
  expect(status).toBe(2);
  const { version, runs } = JSON.parse(stdout);
  const [{ results, tool, originalUriBaseIds }] = runs;
  expect([version, results.length, tool.driver.rules[results[0].ruleIndex].id]).toEqual(["2.1.0", 1, "broken-padding"]);
  const { artifactLocation, region } = results[0].locations[0].physicalLocation;
  expect(artifactLocation.uri).toMatch(/^[\w%/.'()-]+$/);
  const address = new URL(artifactLocation.uri, originalUriBaseIds[artifactLocation.uriBaseId].uri);
  expect(fileURLToPath(address)).toBe(path.join(root, FILE));
  const line = AWKWARD_SOURCE.split("\n")[region.startLine - 1];
  expect(line.slice(region.startColumn - 1, region.endColumn - 1)).toBe("$stand");

  expect(run("analyze", "src", "--format", "sarif").status).toBe(0);
  expect(run("analyze", "src", "--fail-on-findings", "--disable", "broken-padding").status).toBe(0);
});

test("SARIF suits GitHub, wherever in the repository it is made", () => {
  const { at, write } = project({ ".git/HEAD": "", "core/src/Scanner.java": SCANNER });
  const sarifRun = () => {
    const args = [cliPath, "analyze", "src", "--format", "sarif", "--no-cache"];
    return JSON.parse(spawnSync(process.execPath, args, { cwd: at("core"), encoding: "utf8" }).stdout).runs[0];
  };
  const { results, tool } = sarifRun();
  const [{ locations, relatedLocations, message, partialFingerprints }] = results;
  expect(locations[0].physicalLocation.artifactLocation.uri).toBe("core/src/Scanner.java");
  expect([...message.text.matchAll(/\]\((\d+)\)/g)].map(([, id]) => Number(id))).toEqual([1, 2, 3]);
  expect(relatedLocations.map(({ id }) => id)).toEqual([1, 2, 3]);
  for (const { help } of tool.driver.rules) expect(help.markdown).not.toMatch(/\] ?\(.*\.md/);

  expect(partialFingerprints.primaryLocationLineHash).toMatch(/^[\da-f]+:1$/);
  write("core/src/Scanner.java", `// Moved down.\r\n${SCANNER.replaceAll("\n", "\r\n")}`);
  expect(sarifRun().results[0].partialFingerprints).toEqual(partialFingerprints);
});

test("a line's hash is the polynomial of the 100 characters from its start, and repeats are numbered", () => {
  const hash = BigInt.asUintN(64, 97n * 37n ** 99n + 10n * 37n ** 98n + 0xffffn * 37n ** 97n);
  expect(lineHashes(" \ta\r\n")[0]).toBe(`${hash.toString(16)}:1`);
  const [first, second] = lineHashes("x++;\n".repeat(30));
  expect(second).toBe(first.replace(":1", ":2"));
});
