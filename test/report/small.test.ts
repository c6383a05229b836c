/** What the HTML report says of programs whose answers are known. */
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ChainPacker, unpackMethod } from "../../server/src/present/packed-chains";
import { requireBrowser, toolOrSkip } from "../../server/tools/support/tools";
import { SCANNER } from "../advice/support";
import { project } from "../cli/run";
import { AWKWARD_FOLDER, AWKWARD_SOURCE } from "../fixtures/awkward";
import { SHOP, shopDump } from "../heap/shop";
import { accessibilityViolations } from "../support/accessibility";
import { openPage } from "./browser";

const executablePath = toolOrSkip("The HTML report's tests", requireBrowser);
const AWKWARD = {
  [`src/${AWKWARD_FOLDER}/Kö$ten.java`]: AWKWARD_SOURCE,
  "src/Other.java": "class Other { Object x; }",
};
const DIARY = `import java.util.*;
class Diary {
  Object last;
  Map<String, Diary> others = new HashMap<>();
  void put(java.util.Date date) { last = date; }
  void put(java.sql.Date date) { last = date; }
  void clear(List<Runnable> tasks) {
    tasks.add(() -> last = null);
    tasks.add(() -> last = tasks);
  }
  Object first() { return find("a"); }
  Object start() { return first(); }
  Object find(String name) { return others.containsKey(name) ? others.get(name).find(name) : last; }
}`;

test("a packed chain comes back whole, with its odds to three decimals", () => {
  const { methods } = JSON.parse(project({ "Diary.java": DIARY }).run("analyze", ".", "--format", "json").stdout);
  const packer = new ChainPacker();
  const [chunk, shared] = JSON.parse(JSON.stringify([packer.chunk([], methods), packer.shared()]));
  const nearly = JSON.parse(JSON.stringify(methods), (_, value) =>
    typeof value === "number" ? expect.closeTo(value, 2.6) : value,
  );
  expect(methods.some(({ calls }) => calls.some(({ parent }) => parent !== undefined))).toBe(true);
  expect(methods.map((_, at) => unpackMethod(chunk, at, shared))).toEqual(nearly);
});

describe.skipIf(!executablePath)("in a browser", () => {
  let browser;
  beforeAll(async () => void (browser = await chromium.launch({ executablePath })));
  afterAll(() => browser?.close());

  function open(files, hash, ...args) {
    const { run, write, at } = project(files);
    write("report.html", run("analyze", ".", "--format", "html", ...args).stdout);
    return openPage(browser, at("report.html"), hash);
  }

  test("a report of one class has that class's findings and no others, and evidence leads to its method", async () => {
    const { page, textOf } = await open({ ...AWKWARD, "src/Scanner.java": SCANNER }, "", "--class", "Scanner");
    expect(await page.locator(".badge").allInnerTexts()).toEqual(["repeated-load"]);
    expect(await page.locator("td a").allInnerTexts()).toEqual(["Scanner"]);
    const place = await page.locator(".evidence a").first().innerText();
    await page.locator(".evidence a").first().click();
    await textOf(".place").toBe(place);
    await textOf("#chain .subject").toMatch(/^Scanner\./);
  });

  test("overloads and lambdas can be told apart", async () => {
    const { page } = await open({ "Diary.java": DIARY }, "#class=Diary");
    expect(await page.locator(".entry .code").allInnerTexts()).toEqual(
      expect.arrayContaining([
        ...["put(java.util.Date)", "put(java.sql.Date)"],
        ...["lambda in Diary.clear, line 8", "lambda in Diary.clear, line 9"],
      ]),
    );
  });

  test("a field of the heap leads to its class, and an inherited one from there to its own", async () => {
    const { page, textOf } = await open({ ...SHOP, "shop.hprof": shopDump() }, "", "--profile", "shop.hprof");
    await textOf("h2").toMatch(/^Memory \(measured\)/);
    await page.getByRole("link", { name: "Item.sizes" }).first().click();
    await textOf(".selection .lit").toBe("Item.sizes");
    await page.locator(".heap-row", { hasText: "Named.name" }).click();
    await textOf("h1").toBe("Named");
  });

  test("it stands alone, keeps names as text, and is accessible", async () => {
    const { page, textOf } = await open(AWKWARD, "", "--warn-below", "0.9");
    async function expectAccessible() {
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        expect(await accessibilityViolations(page.locator("html"))).toEqual([]);
      }
    }
    await expectAccessible();
    await page.getByRole("link", { name: "tief" }).click();
    await textOf("#chain .notes").toBe("Deepest chase: this.kö$f → Glied.nä$t → Glied.nä$t → Glied.wert");
    await textOf(".place").toBe(`${AWKWARD_FOLDER}/Kö$ten.java:9`);
    await page.locator(".entry", { hasText: "wirr" }).click();
    await textOf("#chain .notes").toContain("</script><img src=x>");
    expect(await page.locator("img, b").count()).toBe(0);
    await expectAccessible();

    await page.locator("#chain").getByText("Export").click();
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("JSON").first().click()]);
    expect(JSON.parse(readFileSync(await download.path(), "utf8")).file).toBe(`${AWKWARD_FOLDER}/Kö$ten.java`);
  });
});
