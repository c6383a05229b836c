/** What a user does in the workbench, and what they see. */
import path from "node:path";
import type { FrameLocator, Locator, Page } from "playwright-core";

export const sourceEditor = (page: Page): Locator => page.locator('.monaco-editor[data-uri$=".java"]').first();
export const lenses = (page: Page): Locator => page.locator(".codelens-decoration a");
export const hover = (page: Page): Locator => page.locator(".monaco-hover:not(.workbench-hover):visible");
export const cursorStatus = (page: Page): Locator => page.locator('[id="status.editor.selection"]');
export const profileStatus = (page: Page): Locator => page.locator('[id="oopredictor.oopredictor.profile"]');
export const panel = (page: Page): FrameLocator =>
  page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");

const ATTEMPTS = 6;
const BRIEFLY = { timeout: 6_000 };

/** An editor that takes the focus late, as after a click on its tab, closes the list. It is then opened again. */
async function pickFromList(page: Page, open: () => Promise<void>, input: string, label: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await open();
      await page.locator(".quick-input-box input").fill(input, BRIEFLY);
      await page.locator(".quick-input-list .monaco-list-row.focused", { hasText: label }).waitFor(BRIEFLY);
      return await page.locator(".quick-input-box input:visible").press("Enter", BRIEFLY);
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
      await page.keyboard.press("Escape");
    }
  }
}

/** Types into Quick Open, and takes the entry that shows `label`. */
export function quickPick(page: Page, input: string, label: string): Promise<void> {
  return pickFromList(page, () => page.keyboard.press("F1"), input, label);
}

export async function runCommand(page: Page, title: string): Promise<void> {
  await quickPick(page, `>${title}`, title);
}

export async function openFile(page: Page, file: string): Promise<void> {
  const name = path.basename(file);
  await quickPick(page, file, name);
  await page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
}

/** Answers the file dialog that VS Code shows in a browser. */
export async function pickFile(page: Page, file: string): Promise<void> {
  await page.locator(".quick-input-list .monaco-list-row", { hasText: path.basename(file) }).click();
}

export async function goTo(page: Page, line: number, column: number): Promise<void> {
  await cursorInEditor(page);
  await quickPick(page, `:${line}:${column}`, `line ${line}`);
  await cursorStatus(page).getByText(`Ln ${line}, Col ${column}`).waitFor();
}

/** The status bar tells the cursor only while the editor has the focus, so this moves the focus there. */
export async function cursorInEditor(page: Page): Promise<string> {
  await page.keyboard.press("Control+1");
  return cursorStatus(page).innerText();
}

/** By keyboard, since a lens that arrives would move the line from under the mouse. */
export async function showHover(page: Page, line: number, column: number): Promise<Locator> {
  await goTo(page, line, column);
  await page.keyboard.press("Control+K");
  await page.keyboard.press("Control+I");
  return hover(page);
}

const canvas = (page: Page, section: string): Locator => panel(page).locator(`#${section} .canvas`);

export function nodeLabels(page: Page, section: string, selector: string): Promise<string[]> {
  return canvas(page, section).evaluate(
    (element, selector) => element._cyreg.cy.nodes(selector).map((node) => node.data("label")),
    selector,
  );
}

/** Clicks the first node whose label holds `label`. */
export async function clickNode(page: Page, section: string, label: string): Promise<void> {
  const position = await canvas(page, section).evaluate(
    (element, label) => element._cyreg.cy.nodes(`[label *= "${label}"]`).not(".link").renderedPosition(),
    label,
  );
  await canvas(page, section).click({ position });
}

export function nodeColour(page: Page, section: string): Promise<string> {
  return canvas(page, section).evaluate((element) => element._cyreg.cy.nodes().style("color"));
}

export const tool = (page: Page, section: string, text: string): Locator =>
  panel(page).locator(`#${section} .tool`).getByText(text, { exact: true });
export const hotSpots = (page: Page): Locator => page.locator(".sidebar .monaco-list-row");

/** Answers the save dialog that VS Code shows in a browser. */
export async function saveAs(page: Page, file: string): Promise<void> {
  const input = page.locator(".quick-input-box input");
  await page.locator(".quick-input-list .monaco-list-row").first().waitFor();
  await input.fill(file);
  await page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  await input.waitFor({ state: "hidden" });
}

export function chooseTheme(page: Page, theme: string): Promise<void> {
  const open = async (): Promise<void> => {
    await page.keyboard.press("Control+K");
    await page.keyboard.press("Control+T");
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "Dark Modern" }).first().waitFor(BRIEFLY);
  };
  return pickFromList(page, open, theme, theme);
}

/** Where each node with a label is in the panel. */
export function nodePlaces(page: Page, section: string): Promise<Record<string, number[]>> {
  return canvas(page, section).evaluate((element) => {
    const { left, top } = element.getBoundingClientRect();
    const placeOf = (node) => [left + node.renderedPosition("x"), top + node.renderedPosition("y")].map(Math.round);
    return Object.fromEntries(element._cyreg.cy.nodes(".stop").map((node) => [node.data("label"), placeOf(node)]));
  });
}

/** The function that it gives ends the watch, and gives the time at which a frame first showed each state of the panel. */
export async function watchPanel(page: Page): Promise<() => Promise<number[]>> {
  const root = panel(page).locator(".panel");
  await root.evaluate((element) => {
    const states = (element.watched = new Map());
    const note = () => {
      const graphs = [...element.querySelectorAll(".canvas")].map((each) => [
        each.getBoundingClientRect(),
        each._cyreg.cy.zoom(),
        each._cyreg.cy.nodes().map((node) => node.renderedPosition()),
      ]);
      const state = JSON.stringify([element.innerText, graphs]);
      if (!states.has(state)) states.set(state, Date.now());
      if (element.watched === states) requestAnimationFrame(note);
    };
    note();
  });
  return () =>
    root.evaluate((element) => {
      const states = [...element.watched.values()];
      element.watched = undefined;
      return states;
    });
}

export async function reloadPanel(page: Page): Promise<void> {
  await panel(page)
    .locator(".panel")
    .evaluate((element) => element.classList.add("old"));
  await runCommand(page, "Developer: Reload Webviews");
  await panel(page).locator(".panel:not(.old)").waitFor();
}

/** At ten keys a second. Returns the time of the last key before the first pause, which only a busy machine makes. */
export async function typeSteadily(page: Page, text: string): Promise<number> {
  const times = [Date.now()];
  for (const key of text) {
    await page.keyboard.type(key, { delay: 100 });
    times.push(Date.now());
  }
  return times.find((time, at) => (times[at + 1] ?? Infinity) - time > 500);
}
