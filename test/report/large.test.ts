/** The HTML report of a real library, as its reader uses it. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fetchLibrary } from "../../server/tools/support/libraries";
import { javaFilesIn } from "../../server/tools/support/sources";
import { cliPath, requireBrowser, toolOrSkip } from "../../server/tools/support/tools";
import { openPage } from "./browser";

const tools = toolOrSkip("The tests of a large HTML report", () => ({
  executablePath: requireBrowser(),
  sources: fetchLibrary({ coordinates: "org.locationtech.jts:jts-core:1.20.0" }).sources,
}));
const ENVELOPE = "#class=org.locationtech.jts.geom.Envelope";
const PHONE = { viewport: { width: 390, height: 844 } };

describe.skipIf(!tools)("the report of JTS", () => {
  let browser, file;
  const analyze = (...args) =>
    execFileSync(process.execPath, [cliPath, "analyze", tools.sources, ...args], { maxBuffer: 2 ** 28, stdio: "pipe" });
  const open = (hash?, options?) => openPage(browser, file, hash, options);

  beforeAll(async () => {
    file = path.join(mkdtempSync(path.join(tmpdir(), "oopredictor-report-")), "report.html");
    writeFileSync(file, analyze("--format", "html"));
    browser = await chromium.launch({ executablePath: tools.executablePath });
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(path.dirname(file), { recursive: true });
  });

  test("covers over 100,000 lines in under 10 MB", () => {
    const lines = javaFilesIn(tools.sources).map((each) => readFileSync(each, "utf8").split("\n").length);
    expect(lines.reduce((a, b) => a + b)).toBeGreaterThan(100_000);
    expect(statSync(file).size).toBeLessThan(10_000_000);
  });

  test("opens on the terminal's summary", async () => {
    const { page } = await open();
    expect(await page.title()).toBe("Summary · jts-core-1.20.0");
    const printed = String(analyze());
    const shown = await page.locator("main :is(dd, h2, td a)").allTextContents();
    expect(shown.length).toBeGreaterThan(10);
    // The terminal has no heading for findings.
    const places = shown.filter((text) => !/^(Findings|Leads)$/.test(text)).map((text) => printed.indexOf(text));
    expect(places).not.toContain(-1);
  });

  test("a link leads to its method, and Back, Forward and a reload keep the place", async () => {
    const { page, textOf, eventually } = await open("#list=chases");
    const row = page.locator("td a").last();
    const label = await row.textContent();
    await row.scrollIntoViewIfNeeded();
    const scrolled = await page.evaluate(() => scrollY);
    expect(scrolled).toBeGreaterThan(0);
    await row.click();
    await textOf("#chain .subject").toBe(label);
    expect(await page.locator("#chain .legend").innerText()).not.toContain("cursor");

    await page.locator("#chain").getByText("Table").click();
    await eventually(() => page.evaluate(() => history.state?.panel?.chain.isTable)).toBe(true);
    await page.reload();
    await textOf("#chain .subject").toBe(label);
    expect(await page.locator("#chain table").isVisible()).toBe(true);

    await page.goBack();
    await textOf("a:focus").toBe(label);
    expect(await page.evaluate(() => scrollY)).toBe(scrolled);
    await page.goForward();
    await textOf("#chain .subject").toBe(label);
  });

  test("an address names a method or a field, and one that names nothing says so", async () => {
    const { page, textOf, eventually } = await open(`${ENVELOPE}&method=intersects(double,double)`);
    await textOf("#chain .subject").toBe("Envelope.intersects(double, double)");
    await textOf(".entry[aria-current] .code").toBe("intersects(double, double)");
    await page.locator("h1 a").click();
    await page.locator("#layout").getByRole("button", { name: "maxy" }).click();
    await eventually(() => page.url()).toContain(`${ENVELOPE}&field=maxy`);
    await page.reload();
    await textOf(".selection .lit").toBe("Envelope.maxy");
    await (await open("#class=org.Gone")).textOf("h1").toBe("org.Gone is not in this report");
    await (await open(`${ENVELOPE}&method=gone()`)).textOf(".class-heading .note").toContain("no method gone()");
  });

  test("a search finds nested classes, methods and fields, and puts whole names first", async () => {
    const { page, textOf } = await open();
    for (const [query, first] of [
      ["node", "Node"],
      ["Geometry", "Geometry"],
      ["PrecisionModel.Type", "PrecisionModel.Type"],
      ["precisionmodel$type", "PrecisionModel.Type"],
      ["Envelope#getArea", "Envelope.getArea()"],
      ["envelope expandBy(double, double)", "Envelope.expandBy(double, double)"],
      ["Envelope.minx", "Envelope.minx"],
    ]) {
      await page.getByRole("searchbox").fill(query);
      await textOf("h1").toContain(query);
      await textOf(".matches-found a").toBe(first);
    }
    await page.reload();
    await textOf(".matches-found a").toBe("Envelope.minx");
    await page.getByRole("searchbox").fill("zzzz");
    await textOf("main [role=status]").toMatch(/^Nothing has that name/);
    await page.goBack();
    await textOf("h1").toBe("Summary");
  });

  test("the keyboard alone searches, opens a method and goes on to the next", async () => {
    const { page, textOf } = await open();
    await page.keyboard.type("/Envelope.getArea");
    await page.keyboard.press("ArrowDown");
    await textOf("a:focus").toBe("Envelope.getArea()");
    await page.keyboard.press("Enter");
    await textOf("#chain .subject").toBe("Envelope.getArea()");
    await textOf("h1:focus").toBe("Envelope");
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await textOf("#chain .subject").toBe("Envelope.hashCode()");
    await textOf("a:focus .code").toBe("hashCode()");
    await page.keyboard.type("/Coordinate");
    await page.keyboard.press("Enter");
    await textOf("#affinity .subject").toBe("Coordinate");
  });

  test.each(["", "#list=hardMethods", "#list=index", "#search=get", ENVELOPE, `${ENVELOPE}&method=getArea()`])(
    "at 390 pixels, nothing of '%s' is cut off",
    async (hash) => {
      const { page } = await open(hash, PHONE);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
      for (const graph of await page.locator(".canvas:visible").all()) {
        const { width, height } = await graph.boundingBox();
        expect(Math.min(width, height)).toBeGreaterThan(300);
      }
    },
  );

  test("a long table keeps its headings", async () => {
    const { page } = await open("#list=chases", PHONE);
    await page.locator("td a").last().scrollIntoViewIfNeeded();
    expect((await page.locator("thead").boundingBox()).y).toBe(0);
  });
});
