/** The formats that are passed on to other people and programs. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { lineHashes } from "../../server/src/cli/line-hashes";
import { SCANNER } from "../advice/support";
import { AWKWARD_FOLDER, AWKWARD_SOURCE } from "../fixtures/awkward";
import { accessibilityViolations } from "../support/accessibility";
import { cliPath, requireBrowser, toolOrSkip } from "../../server/tools/support/tools";
import { project } from "./run";

const FILE = `src/${AWKWARD_FOLDER}/Kö$ten.java`;
const FILES = { [FILE]: AWKWARD_SOURCE, "src/Other.java": "class Other { Object x; }" };
const executablePath = toolOrSkip("The HTML report's tests", requireBrowser);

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

test("an HTML report of one class keeps that class's findings and hot spots, and no others", () => {
  const { stdout } = project({ ...FILES, "src/Scanner.java": SCANNER }).run(
    "analyze",
    "src",
    "--class",
    "Scanner",
    "--format",
    "html",
  );
  const { hotSpots } = JSON.parse(/id="report-data">(.*)<\/script>/.exec(stdout)[1]);
  expect(hotSpots).toMatchObject({
    chases: [],
    classes: [{ label: "Scanner" }],
    findings: [{ figures: "repeated-load" }],
  });
});

test.skipIf(!executablePath)("the HTML report stands alone, keeps names as text, and is accessible", async () => {
  const { run, root, write } = project(FILES);
  const html = run("analyze", "src", "--format", "html", "--warn-below", "0.9").stdout;
  expect(html).not.toContain(root);
  write("report.html", html);
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.goto(pathToFileURL(path.join(root, "report.html")).href);
  const textOf = (selector) => expect.poll(() => page.locator(selector).innerText(), { timeout: 20_000 });

  await textOf("#chain .notes").toBe("Deepest chase: this.kö$f → Glied.nä$t → Glied.nä$t → Glied.wert");
  await textOf(".place").toBe(`${AWKWARD_FOLDER}/Kö$ten.java:9`);
  await page.locator("details[open] .entry", { hasText: "wirr" }).click();
  await textOf("#chain .notes").toContain("</script><img src=x>");
  expect(await page.locator("img, b").count()).toBe(0);

  await page.locator("#affinity").getByText("Export").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("#affinity").getByText("SVG").click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain("kö$f");
  expect(complaints).toEqual([]);

  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    expect(await accessibilityViolations(page.locator("html"))).toEqual([]);
  }
});
