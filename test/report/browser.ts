import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions } from "playwright-core";
import { expect, onTestFinished } from "vitest";

/** Opens a page with no network. The test fails if the page logs anything. */
export async function openPage(browser: Browser, file: string, hash = "", options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 800 }, ...options });
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(pathToFileURL(file).href + hash);
  await page.locator("h1").waitFor();
  const eventually = (read) => expect.poll(read, { timeout: 20_000 });
  return { page, eventually, textOf: (selector) => eventually(() => page.locator(selector).first().innerText()) };
}
