/** A second visit to the editor, from the side bar to a crash. Each test goes on from where the one before left it. */
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseXml } from "@rgrove/parse-xml";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { AWKWARD_FOLDER, AWKWARD_SOURCE } from "../fixtures/awkward";
import { SHOP, shopDump } from "../heap/shop";
import { positionIn } from "../lsp/shelf";
import { compile, jdks, recordCommand, run } from "../recorder/support";
import { accessibilityViolations } from "../support/accessibility";
import { toolOrSkip } from "../../server/tools/support/tools";
import { packageExtension, requireEditorTools, startEditor } from "./code-server";
import * as workbench from "./workbench";

const tools = toolOrSkip("The tests in real VS Code", requireEditorTools);

describe.skipIf(!tools)("in VS Code", () => {
  let editor, page, scratch, folder;
  const eventually = (read) => expect.poll(read, { timeout: 40_000 });
  const at = (marked) => Object.values(positionIn(AWKWARD_SOURCE, marked));
  async function goTo(marked) {
    await page.locator(".tab", { hasText: "Kö$ten.java" }).click();
    await workbench.goTo(page, ...at(marked));
  }
  const inPanel = (selector) => workbench.panel(page).locator(selector);
  const subject = () => inPanel("#chain .subject").textContent();
  const cursor = () => workbench.cursorInEditor(page);

  beforeAll(async () => {
    scratch = mkdtempSync(path.join(tmpdir(), "oopredictor-e2e-"));
    folder = path.join(scratch, "project");
    const [vsix, file] = [path.join(scratch, "oopredictor.vsix"), path.join(folder, "Start.java")];
    mkdirSync(path.join(folder, AWKWARD_FOLDER), { recursive: true });
    writeFileSync(path.join(folder, AWKWARD_FOLDER, "Kö$ten.java"), AWKWARD_SOURCE);
    writeFileSync(file, "class Start {}");
    packageExtension(vsix);
    editor = await startEditor(tools, { vsix, folder, file, settings: { "oopredictor.warnBelow": 0.9 } });
    page = editor.page;
  });
  afterAll(async () => {
    await editor?.stop();
    rmSync(scratch, { recursive: true });
  });

  test("the side bar ranks the workspace, and a click leads to the source and its chain", async () => {
    await page.locator('.activitybar [aria-label^="OOPredictor"]').first().click();
    const labels = () => workbench.hotSpots(page).locator(".label-name").allInnerTexts();
    await eventually(labels).toEqual([
      ...["Findings", expect.stringMatching(/^(\$stand|Kö\$ten)$/)],
      ...["Pointer chases", "4 deep · tief()"],
      ...["Hard to predict", expect.stringMatching(/^\d+% · wirr\(\)$/)],
      ...["Hottest classes", expect.stringMatching(/% · Kö\$ten$/), expect.stringMatching(/% · Kö\$ten\.Glied$/)],
      ...["Leads", "No advice waits for a recording."],
      ...["Memory", "Record a run…", "Load a heap dump…"],
    ]);
    await workbench.hotSpots(page).getByText("broken-padding").click();
    await eventually(() => workbench.hover(page).innerText()).toContain("broken-padding");
    await workbench.hotSpots(page).getByText("tief").click();
    await eventually(cursor).toBe("Ln 9, Col 31 (4 selected)");
    await eventually(() => workbench.nodeLabels(page, "chain", ".access")).toEqual([
      "this.kö$f",
      "Glied.nä$t",
      "Glied.nä$t",
      "Glied.wert",
    ]);
  });

  test("a selected field lights its states, its methods and its places", async () => {
    await workbench.clickNode(page, "affinity", "kö$f");
    await eventually(() => workbench.nodeLabels(page, "chain", ".lit")).toEqual(["this.kö$f"]);
    await eventually(() => inPanel(".use").allInnerTexts()).toEqual(["Kö$ten.tief()", "Kö$ten.wirr(String, int)"]);
    const marks = () => workbench.sourceEditor(page).locator('[class*="TextEditorDecorationType"]').count();
    await eventually(marks).toBe(2);
    await inPanel(".use").last().click();
    await eventually(() => workbench.nodeLabels(page, "chain", ".lit")).toEqual(["this.kö$f="]);
    expect(await inPanel("#chain .notes").innerText()).toContain("</script><img src=x>");
    await workbench.tool(page, "affinity", "✕").click();
    await eventually(marks).toBe(0);
  });

  test("a cleared selection stays so while the cursor is on its field", async () => {
    await workbench.clickNode(page, "affinity", "kö$f");
    await workbench.tool(page, "affinity", "✕").click();
    await goTo("Glied k^ö$f");
    await eventually(subject).toBe("");
    expect(await inPanel(".selection").isVisible()).toBe(false);
    await goTo("else ^kö$f");
    await eventually(subject).toBe("Kö$ten.wirr(String, int)");
  });

  test("nodes stay put during an edit", async () => {
    const places = async () => [
      await workbench.nodePlaces(page, "chain"),
      await workbench.nodePlaces(page, "affinity"),
    ];
    const [before, odds] = [await places(), await workbench.nodeLabels(page, "chain", ".odds")];
    await goTo("b = null; // oopredict: 0.5^");
    await page.keyboard.type("5");
    await eventually(() => workbench.nodeLabels(page, "chain", ".odds")).not.toEqual(odds);
    expect((await places())[1]).toEqual(before[1]);
    expect((await places())[0].entry).toEqual(before[0].entry);
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Control+S");
  });

  test("the keyboard finds a node, walks the graph and picks", async () => {
    await inPanel("#chain .canvas").press("/");
    await page.keyboard.type("THIS.b");
    await eventually(() => workbench.nodeLabels(page, "chain", ".found")).toEqual(["this.b="]);
    expect(await inPanel("#chain .matches").innerText()).toBe("1 of 1");
    await goTo("kö$f.^nä$t");
    await eventually(() => inPanel("#chain .matches").innerText()).toBe("no match");
    await goTo("else ^kö$f");
    await eventually(() => inPanel("#chain .matches").innerText()).toBe("1 match");
    await inPanel("#chain .search input").focus();
    await page.keyboard.press("Escape");
    await inPanel("#affinity .canvas").press("ArrowDown");
    await inPanel("#affinity .canvas").press("ArrowRight");
    const [name] = (await inPanel("#affinity .spoken").innerText()).split(" ");
    await inPanel("#affinity .canvas").press("Enter");
    await eventually(() => inPanel(".uses .lit").innerText()).toBe(`Kö$ten.${name}`);
  });

  test("no use of the panel types into the source", async () => {
    const zoom = (section) => inPanel(`#${section} .canvas`).evaluate((element) => element._cyreg.cy.zoom());
    const selections = () => workbench.sourceEditor(page).locator(".selected-text").count();
    async function typeInGraph(section) {
      const before = await zoom(section);
      await page.keyboard.press("+");
      await eventually(() => zoom(section)).toBeCloseTo(1.3 * before);
      for (const key of ["-", "0", "x", "Backspace", "/", "y", "Escape"]) await page.keyboard.press(key);
    }
    await goTo("kö$f.^nä$t");
    await eventually(subject).toBe("Kö$ten.tief()");
    await workbench.clickNode(page, "chain", "Glied.wert");
    await eventually(selections).toBe(1);
    await typeInGraph("chain");

    await goTo("kö$f.^nä$t");
    const { x, y } = await inPanel("#chain .canvas").boundingBox();
    await page.mouse.move(x + 8, y + 8);
    await page.mouse.down();
    await page.mouse.move(x + 30, y + 20, { steps: 4 });
    await page.mouse.up();
    await typeInGraph("chain");

    await goTo("kö$f.^nä$t");
    await inPanel("#chain .canvas").press("ArrowDown");
    await page.keyboard.press("Enter");
    await eventually(selections).toBe(1);
    await page.keyboard.press("Enter");
    await typeInGraph("chain");

    await goTo("kö$f.^nä$t");
    await workbench.clickNode(page, "affinity", "kö$f");
    await eventually(selections).toBe(1);
    await inPanel(".use").first().waitFor();
    await page.keyboard.press("Escape");
    await inPanel(".selection").waitFor({ state: "hidden" });
    await typeInGraph("affinity");
    expect(await page.locator(".tab.dirty").count()).toBe(0);
  });

  test("a file that the side bar opened leaves it when it is deleted", async () => {
    const file = path.join(folder, "Gone.java");
    const row = workbench.hotSpots(page).getByText("· Gone");
    writeFileSync(file, "class Gone { Object a; Object get() { return a; } }");
    await row.click({ timeout: 40_000 });
    await page.locator('.monaco-editor[data-uri$="Gone.java"]').waitFor();
    rmSync(file);
    await eventually(() => row.count()).toBe(0);
    await page.locator(".tab", { hasText: "Gone.java" }).getByRole("button", { name: "Close" }).click();
  });

  test("each format is exported, with names as text", async () => {
    await goTo("kö$f.^nä$t");
    await eventually(subject).toBe("Kö$ten.tief()");
    await workbench.clickNode(page, "affinity", "kö$f");
    await eventually(() => workbench.nodeLabels(page, "chain", ".lit")).toEqual(["this.kö$f"]);
    await goTo("kö$f.^nä$t");
    await eventually(subject).toBe("Kö$ten.tief()");
    await workbench.tool(page, "chain", "Export").click();
    const saved = {};
    for (const format of ["svg", "png", "dot", "json"]) {
      const file = path.join(scratch, `graph.${format}`);
      await workbench.tool(page, "chain", format.toUpperCase()).click();
      await workbench.saveAs(page, file);
      await eventually(() => existsSync(file) && readFileSync(file).length > 0).toBe(true);
      saved[format] = readFileSync(file);
    }
    const texts = parseXml(String(saved.svg)).root.children.filter(({ name }) => name === "text");
    expect(texts.map(({ text }) => text)).toEqual(expect.arrayContaining(["this.kö$f", "Glied.wert", "100%"]));
    expect(String(saved.svg)).not.toMatch(/var\(|href|NaN/);
    expect(String(saved.svg).match(/class="mark"/g)).toHaveLength(1);
    expect(saved.png.toString("latin1", 1, 4)).toBe("PNG");
    expect(String(saved.dot)).toContain('"this.kö$f\\nGlied.nä$t\\nGlied.nä$t\\nGlied.wert"');
    expect(JSON.parse(saved.json)).toMatchObject({ name: "tief", chaseDepth: 4 });
  });

  test("the panel passes an accessibility check in three themes, as graphs and as tables", async () => {
    for (const [theme, kind] of [
      ["Light Modern", "vscode-light"],
      ["Dark High Contrast", "vscode-high-contrast"],
      ["Dark Modern", "vscode-dark"],
    ]) {
      await goTo("kö$f.^nä$t");
      await workbench.chooseTheme(page, theme);
      await inPanel(`body[data-vscode-theme-kind="${kind}"]`).waitFor();
      for (const section of ["chain", "affinity"]) await workbench.tool(page, section, "Table").click();
      expect(await accessibilityViolations(inPanel(".panel"))).toEqual([]);
    }
    expect(await inPanel("#chain tbody tr").nth(1).innerText()).toMatch(/S1[^]*this.kö\$f[^]*1×\s+exit\s100%/);
  });

  test("a setting applies at once", async () => {
    const titles = async () => (await workbench.lenses(page).allInnerTexts()).join();
    // VS Code puts off asking for lenses while the editor lacks the focus.
    await goTo("kö$f.^nä$t");
    await eventually(titles).toMatch(/Affinity of[^]*Hard to predict/);
    mkdirSync(path.join(folder, ".vscode"));
    writeFileSync(path.join(folder, ".vscode/settings.json"), '{ "oopredictor.lenses": { "affinity": false } }');
    await eventually(titles).not.toContain("Affinity of");
    writeFileSync(path.join(folder, "oopredictor.json"), '{ "warnBelow": 0 }');
    await eventually(titles).toBe("");
  });

  test("a pinned panel stays on its method, also when that is cut and put back, and through a reload", async () => {
    await workbench.tool(page, "chain", "Pin").click();
    await workbench.goTo(page, 8, 1);
    for (const key of ["Shift+ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown", "Delete"])
      await page.keyboard.press(key);
    await eventually(() => inPanel("#chain .empty").innerText()).toMatch(/^Kö\$ten.tief\(\) is pinned, but/);
    await page.keyboard.press("Control+Z");
    await eventually(subject).toBe("Kö$ten.tief()");
    await inPanel("#layout summary").click();
    await goTo("else ^kö$f");
    await Promise.all([page.waitForEvent("load"), workbench.runCommand(page, "Reload Window")]);
    await eventually(subject).toBe("Kö$ten.tief()");
    expect(await inPanel("#chain table").isVisible()).toBe(true);
    await inPanel("#layout[open] .byte-map").waitFor();
    await workbench.tool(page, "chain", "Pin").click();
    await eventually(subject).toBe("Kö$ten.wirr(String, int)");
  });

  test("a server that crashes comes back, and the status item leads to a restart", async () => {
    const pgrep = ["--newest", "--pgroup", String(editor.processGroup), "--full", "dist/server.js"];
    const server = () => Number(execFileSync("pgrep", pgrep));
    const killed = server();
    process.kill(killed, "SIGKILL");
    await eventually(server).not.toBe(killed);
    await goTo("kö$f.^nä$t");
    await eventually(subject).toBe("Kö$ten.tief()");

    const second = server();
    await page.locator('[id="status.languageStatus"]').click();
    const item = page.locator(".hover-language-status", { hasText: "2 files indexed" });
    await item.getByText("Restart").click();
    await eventually(server).not.toBe(second);
    await page.keyboard.press("Escape");
    const hoverText = async () => {
      await goTo("^tief");
      return (await workbench.showHover(page, ...at("ti^ef"))).innerText({ timeout: 5_000 });
    };
    await eventually(hoverText).toMatch(/this.kö\$f\s→\sGlied.nä\$t/);
  });

  test("a heap fills the Memory list, and a click opens its picture, which leads to an inherited field", async () => {
    for (const [name, text] of Object.entries(SHOP)) writeFileSync(path.join(folder, name), text);
    writeFileSync(path.join(folder, "shop.hprof"), shopDump());
    await workbench.hotSpots(page).getByText("Load a heap dump").click();
    await workbench.pickFile(page, "shop.hprof");
    await workbench.hotSpots(page).getByText("· sizes").click({ timeout: 40_000 });
    const rows = () => inPanel(".heap-row:visible .name").allInnerTexts();
    await eventually(rows).toEqual(["Item", "static PRICES", "sizes", "Named.name"]);
    expect(await accessibilityViolations(inPanel(".panel"))).toEqual([]);
    await inPanel(".heap-row").last().click();
    await page.locator(".tab.active", { hasText: "Named.java" }).waitFor();
  });

  test.skipIf(jdks.length === 0)("a simulation's costliest line leads to the source, which is marked", async () => {
    const [source, recording] = ["Shop.java", "objects.recording"].map((name) => path.join(folder, name));
    copyFileSync(path.join(import.meta.dirname, "../simulate/programs/Shop.java"), source);
    compile(jdks[0], scratch, [source]);
    const command = [jdks[0].java, "-Xmn200m", "-cp", scratch, "Shop", "far", "2"];
    run(recordCommand(recording, command, ["--objects", "--from", "Shop#work"]));
    await page.locator(".tab", { hasText: "OOPredictor" }).getByRole("button", { name: "Close" }).click();
    await workbench.runCommand(page, "Show Simulation");
    await eventually(() => inPanel("main").innerText()).toContain("record --objects");

    await workbench.runCommand(page, "Load Profile");
    await workbench.pickFile(page, recording);
    await inPanel(".link").first().click({ timeout: 60_000 });
    await page.locator(".tab.active", { hasText: "Shop.java" }).waitFor();
    await eventually(cursor).toBe("Ln 22, Col 1");
    const marked = workbench.sourceEditor(page).locator(".view-line", { hasText: /\d+%/ });
    await eventually(() => marked.first().innerText()).toContain("price.cents");
    expect(await accessibilityViolations(inPanel("main"))).toEqual([]);
  });
});
