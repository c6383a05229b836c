/** One visit to the editor: each test goes on from where the one before left it. */
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import AdmZip from "adm-zip";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { DRAWER, positionIn, SHELF, TILL } from "../lsp/shelf";
import { recordMain } from "../lsp/record";
import { deadLinks } from "../support/links";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { packageExtension, requireEditorTools, startEditor } from "./code-server";
import * as workbench from "./workbench";

const tools = toolOrSkip("The tests in real VS Code", requireEditorTools);
const jdk = toolOrSkip("The profile tests in real VS Code", () => requireJdk(17));
const scratch = mkdtempSync(path.join(tmpdir(), "oopredictor-e2e-"));
const vsix = path.join(scratch, "oopredictor.vsix");

beforeAll(() => packageExtension(vsix));
afterAll(() => rmSync(scratch, { recursive: true }));

test("the .vsix is small and holds only what it runs", () => {
  const names = new AdmZip(vsix).getEntries().map(({ entryName }) => entryName);
  expect(names).toContain("extension/server/dist/worker.js");
  expect(names.filter((name) => /\/(src|test|node_modules)\//.test(name))).toEqual([]);
  expect(statSync(vsix).size).toBeLessThan(4_500_000);
});

test("each link in its pages leads to something that it holds", () => {
  const entries = new AdmZip(vsix).getEntries();
  expect(deadLinks(new Map(entries.map((entry) => [entry.entryName, () => String(entry.getData())])))).toEqual([]);
  // VS Code gives these two no access to the extension's files.
  for (const page of entries.filter(({ entryName }) => /^extension\/(readme|changelog)\.md$/i.test(entryName)))
    expect(String(page.getData())).not.toMatch(/\]\((?!https:)/);
});

describe.skipIf(!tools)("in VS Code", () => {
  let editor, page;
  const folder = path.join(scratch, "größe (1)");
  const panelErrors = [];

  const eventually = (read) => expect.poll(read, { timeout: 40_000 });
  const at = (marked, text = SHELF) => Object.values(positionIn(text, marked));
  const subject = (section) => workbench.panel(page).locator(`#${section} .subject`).textContent();
  const accesses = (selector = "") => workbench.nodeLabels(page, "chain", `.access${selector}`);
  const cursor = () => workbench.cursorInEditor(page);

  beforeAll(async () => {
    const file = path.join(folder, "Shelf.java");
    mkdirSync(folder);
    writeFileSync(file, SHELF);
    writeFileSync(path.join(folder, "Till.java"), TILL);
    writeFileSync(path.join(folder, "Drawer.java"), DRAWER);
    editor = await startEditor(tools, { vsix, folder, file });
    page = editor.page;
    page.on("pageerror", ({ stack }) => {
      if (stack?.includes("panel.js")) panelErrors.push(stack);
    });
    page.on("console", (message) => {
      if (message.location().url.includes("panel.js")) panelErrors.push(message.text());
    });
  });
  afterAll(() => editor?.stop());

  test("the class and the hard method have lenses", async () => {
    const titles = () => workbench.lenses(page).allInnerTexts();
    await eventually(async () => (await titles()).map((title) => title.trim()).sort()).toEqual([
      "Add a hint…",
      "Affinity of 5 fields",
      expect.stringMatching(/^Hard to predict/),
      "line 19: a-- > 0",
      expect.stringMatching(/^line 20/),
    ]);
  });

  test("a hover shows the chain in colour, and its link opens the panel", async () => {
    const hover = await workbench.showHover(page, ...at("fr^ont()"));
    await eventually(() => hover.innerText()).toMatch(/100%\s+this.first\s→\sBox.item/);
    await eventually(() => hover.locator(".monaco-tokenized-source span:not(.mtk1)").count()).toBeGreaterThan(3);
    await hover.locator('a[data-href^="command:"]').click();
    await eventually(() => subject("chain")).toBe("Shelf.front()");
    expect(await accesses()).toEqual(["this.first", "Box.item"]);
    await eventually(() => subject("affinity")).toBe("Shelf");
  });

  test("the panel follows the cursor and marks its access", async () => {
    await workbench.goTo(page, ...at("last.ne^xt"));
    await eventually(() => subject("chain")).toBe("Shelf.add(Box)");
    await eventually(() => accesses(".cursor")).toEqual(["Box.next="]);
  });

  test("the panel follows an edit, and keeps the chain while it is half typed", async () => {
    await workbench.goTo(page, ...at("size++;^"));
    const caveat = () => workbench.panel(page).locator("#chain .caveat").textContent();
    await page.keyboard.type(" spare =");
    await eventually(caveat).toMatch(/^syntax error/);
    expect(await accesses()).toEqual(["this.last", "Box.next=", "this.size", "this.size="]);
    await page.keyboard.type(" box;");
    await eventually(accesses).toEqual(["this.last", "Box.next=", "this.size", "this.size=", "this.spare="]);
    expect(await caveat()).toBe("");
  });

  test("nothing moves while a line is typed, nor when its notes then appear", async () => {
    await workbench.goTo(page, ...at("Object seen = null;^"));
    await eventually(() => subject("chain")).toBe("Shelf.restock(int, int)");
    await eventually(() => subject("affinity")).toBe("Shelf");
    const stopWatching = await workbench.watchPanel(page);
    const before = await workbench.nodePlaces(page, "chain");
    const line = " if (missing.next != null) missing.last = null;";
    const typingEnd = await workbench.typeSteadily(page, line);
    const [, ...changes] = await stopWatching();
    expect(changes.filter((time) => time < typingEnd)).toEqual([]);

    await eventually(() => workbench.panel(page).locator("#chain .notes").innerText()).toContain("“missing”");
    expect(await workbench.nodePlaces(page, "chain")).toEqual(before);
    for (let left = line.length; left > 0; left--) await page.keyboard.press("Backspace");
  });

  test("a lens offers to write a hint on a case of the switch that it blames", async () => {
    await workbench.lenses(page).getByText("Add a hint").click();
    await page.locator(".action-widget").getByText("Hint that “default”").waitFor();
    await page.keyboard.press("Enter");
    const text = () => workbench.sourceEditor(page).locator(".view-lines").innerText();
    await eventually(text).toMatch(/oopredict:\slikely/);
    await page.keyboard.press("Control+Z");
    await eventually(text).not.toMatch(/oopredict:\slikely/);
  });

  test("a header that is half typed at the left edge leaves the method below it whole", async () => {
    const [line] = at("^add(");
    await workbench.goTo(page, line - 1, 1);
    await page.keyboard.type("void half");
    await workbench.goTo(page, ...at("fr^ont()"));
    await eventually(() => subject("chain")).toBe("Shelf.front()");
    await workbench.goTo(page, ...at("last.ne^xt"));
    await eventually(() => subject("chain")).toBe("Shelf.add(Box)");
    expect(await workbench.panel(page).locator("#chain .caveat").textContent()).toBe("");
    await workbench.goTo(page, line - 1, 1);
    for (let typed = "void half".length; typed > 0; typed--) await page.keyboard.press("Delete");
    await workbench.goTo(page, ...at("last.ne^xt"));
    await eventually(() => subject("chain")).toBe("Shelf.add(Box)");
  });

  test("a click in either graph selects the source", async () => {
    await workbench.clickNode(page, "chain", "this.last");
    await eventually(cursor).toBe("Ln 13, Col 9 (4 selected)");
    await workbench.clickNode(page, "affinity", "broken");
    await eventually(cursor).toBe("Ln 5, Col 13 (6 selected)");
    await workbench.goTo(page, 5, 1);
    await eventually(() => workbench.panel(page).locator("#chain .empty").innerText()).toMatch(/^Put the cursor in/);
  });

  test("each lens opens its view", async () => {
    const isChainShown = () => workbench.panel(page).locator("#chain .body").isVisible();
    await workbench.lenses(page).getByText("Affinity of").click();
    await eventually(isChainShown).toBe(false);
    expect(await workbench.nodeLabels(page, "affinity", ".field")).toHaveLength(5);
    await workbench.lenses(page).getByText("Hard to predict").click();
    await eventually(() => subject("chain")).toBe("Shelf.restock(int, int)");
    expect(await isChainShown()).toBe(true);
    await workbench.lenses(page).getByText("line 20").click();
    await eventually(cursor).toMatch(/^Ln 20,/);
  });

  test("the byte map follows the setting, and shares its selection with the graph", async () => {
    const layout = workbench.panel(page).locator("#layout");
    const hover = await workbench.showHover(page, ...at("class Sh^elf"));
    await eventually(() => hover.innerText()).toContain("takes 32 bytes, none wasted (JDK 25)");
    await hover.locator('a[data-href^="command:"]').click();
    await eventually(() => layout.locator(".cell .name:visible").allInnerTexts()).toEqual([
      "header",
      "size",
      "first",
      "last",
      "spare",
      "broken",
    ]);
    await layout.getByRole("button", { name: "spare" }).click();
    await eventually(cursor).toBe("Ln 4, Col 12 (5 selected)");
    await eventually(() => workbench.nodeLabels(page, "affinity", ".lit")).toEqual([expect.stringContaining("spare")]);
    await workbench.clickNode(page, "affinity", "broken");
    await eventually(() => layout.locator('[aria-current="true"] .name').allInnerTexts()).toEqual(["broken"]);
    expect(await workbench.panel(page).locator("#copy-order button").count()).toBe(2);

    mkdirSync(path.join(folder, ".vscode"), { recursive: true });
    writeFileSync(path.join(folder, ".vscode/settings.json"), '{ "oopredictor.jvm": "25-compact" }');
    await eventually(() => layout.locator("summary").innerText()).toContain(
      "32 bytes, 4 wasted (JDK 25, compact headers)",
    );
    await workbench.goTo(page, ...at("seen = ^first"));
    await eventually(() => workbench.panel(page).locator("#chain .figures").innerText()).toContain("1 object and");
  });

  test("the graphs take a new theme", async () => {
    const before = await workbench.nodeColour(page, "chain");
    await workbench.runCommand(page, "Toggle between Light/Dark Themes");
    await eventually(() => workbench.nodeColour(page, "chain")).not.toBe(before);
  });

  test("the chain opens as text", async () => {
    await workbench.runCommand(page, "Show Access Chain as Text");
    const text = page.locator('.monaco-editor[data-uri$=".oochain"] .view-lines');
    await eventually(() => text.innerText()).toMatch(/Shelf.restock[^]*entry\s+→/);
    await page.locator(".tab", { hasText: ".oochain" }).getByRole("button", { name: "Close" }).click();
    await workbench.sourceEditor(page).click();
  });

  test("a call unfolds, its accesses lead to the callee's file, and it folds again", async () => {
    await workbench.openFile(page, path.join(folder, "Till.java"));
    await workbench.goTo(page, ...at("drawer.em^pty", TILL));
    await eventually(() => workbench.nodeLabels(page, "chain", ".call.cursor")).toEqual(["▸ empty(…)"]);
    await workbench.clickNode(page, "chain", "▸ empty(…)");
    await eventually(accesses).toEqual([
      "this.receipt=",
      "this.drawer",
      "Drawer.top=",
      "Drawer.bottom=",
      "Drawer.spare=",
    ]);
    await workbench.clickNode(page, "chain", "Drawer.bottom=");
    await eventually(cursor).toBe("Ln 12, Col 11 (6 selected)");
    await eventually(() => accesses(".cursor")).toEqual(["Drawer.bottom="]);
    expect(await subject("chain")).toBe("Till.close()");
    await workbench.reloadPanel(page);
    await workbench.openFile(page, path.join(folder, "Till.java"));
    await eventually(accesses).toContain("Drawer.bottom=");
    await workbench.clickNode(page, "chain", "▾ empty(…)");
    await eventually(accesses).toEqual(["this.receipt=", "this.drawer"]);
  });

  test("a call leads to its callee, and an edit there changes the caller", async () => {
    await workbench.clickNode(page, "chain", "↗");
    await eventually(() => subject("chain")).toBe("Drawer.empty()");
    await workbench.goTo(page, ...at("return ^top", DRAWER));
    await page.keyboard.type("this.spare == null ? null : ");
    await workbench.openFile(page, path.join(folder, "Till.java"));
    const hover = await workbench.showHover(page, ...at("pe^ek", TILL));
    await eventually(() => hover.innerText()).toMatch(/this.drawer\s→\sDrawer.spare/);
    await page.keyboard.press("Escape");
  });

  test.skipIf(!jdk)("a recording changes the hover, outlives the window, and unloads from the status bar", async () => {
    const recording = recordMain(jdk, folder, "Till");
    const hoverText = async () => {
      await page.keyboard.press("Escape");
      return (await workbench.showHover(page, ...at("ser^ve", TILL))).innerText();
    };
    expect(await hoverText()).not.toContain("Measured");
    await workbench.runCommand(page, "Load Profile");
    await workbench.pickFile(page, recording);
    await eventually(() => workbench.profileStatus(page).innerText()).toContain("run.recording");
    await eventually(hoverText).toMatch(/Measured over 1,000 calls[^]*10%\s\(.+\)\s+this.receipt=/);
    await eventually(() => workbench.panel(page).locator("#chain .notes").innerText()).toContain("1,000 calls");

    await workbench.runCommand(page, "Reload Window");
    await workbench.profileStatus(page).waitFor({ state: "detached" });
    await workbench.profileStatus(page).click({ timeout: 40_000 });
    await workbench.profileStatus(page).waitFor({ state: "detached" });
    await workbench.openFile(page, path.join(folder, "Till.java"));
    await eventually(hoverText).not.toContain("Measured");
  });

  test.skipIf(!jdk)("Record a Run runs a command as a task, and loads its recording", async () => {
    await workbench.runCommand(page, "Record a Run");
    await page.getByPlaceholder("java -jar").fill(`'${jdk.java}' -cp classes Till`);
    await page.keyboard.press("Enter");
    await page.locator(".quick-input-list").getByText("Calls and the heap").click();
    await workbench.profileStatus(page).getByText("oopredict-1.recording").waitFor({ timeout: 90_000 });
    await workbench.hotSpots(page).getByText("Memory").waitFor();
    await workbench.openFile(page, path.join(folder, "Till.java"));
    const hover = await workbench.showHover(page, ...at("ser^ve", TILL));
    await eventually(() => hover.innerText()).toContain("Measured over 1,000 calls");
  });

  test("the manual opens with its picture", async () => {
    await workbench.runCommand(page, "Open Manual");
    const widthsIn = (frame) =>
      frame.locator('img[alt*="hover"]').evaluateAll((all) => all.map((each) => each.naturalWidth));
    const widths = async () => (await Promise.all(page.frames().map(widthsIn))).flat();
    await eventually(widths).toSatisfy(([width]) => width > 0);
  });

  test("the panel logged no error and broke no rule of its policy", () => {
    expect(panelErrors).toEqual([]);
  });
});
