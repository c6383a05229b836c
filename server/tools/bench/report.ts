/** `npm run bench:report [SOURCES...]`: the size of the HTML report, and how soon Chromium shows it. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { median, range, sum } from "d3-array";
import { type Browser, chromium } from "playwright-core";
import { fetchLibrary, LIBRARIES } from "../support/libraries";
import { javaFilesIn } from "../support/sources";
import { cliPath, requireBrowser } from "../support/tools";

const RUNS = 3;

/** In milliseconds: from opening the file to the summary, to a search's results, and to a linked method's graph. */
async function visit(browser: Browser, file: string): Promise<number[]> {
  const [summary, linked] = [await browser.newPage(), await browser.newPage()];
  const timed = async (work: () => Promise<unknown>): Promise<number> => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const { href } = pathToFileURL(file);
  const chase = summary.locator('td a[href*="method="]').first();
  const opened = await timed(() => summary.goto(href).then(() => chase.waitFor()));
  const address = await chase.getAttribute("href");
  const searched = await timed(async () => {
    await summary.getByRole("searchbox").fill("e");
    await summary.locator(".matches-found a").first().waitFor();
  });
  await summary.close();
  const drawn = await timed(() => linked.goto(href + address).then(() => linked.locator("#chain .canvas").waitFor()));
  await linked.close();
  return [opened, searched, drawn];
}

async function main(given: string[]): Promise<void> {
  const folders =
    given.length > 0 ? given : [LIBRARIES.jackson, LIBRARIES.guava].map((each) => fetchLibrary(each).sources);
  const scratch = mkdtempSync(path.join(tmpdir(), "oopredictor-bench-"));
  const file = path.join(scratch, "report.html");
  const browser = await chromium.launch({ executablePath: requireBrowser() });
  console.log(`| Sources, median of ${RUNS} | Lines | Size | To the summary | A first search | A link, to its graph |`);
  console.log("| --- | ---: | ---: | ---: | ---: | ---: |");
  try {
    for (const folder of folders) {
      const args = [cliPath, "analyze", folder, "--format", "html"];
      writeFileSync(file, execFileSync(process.execPath, args, { maxBuffer: 2 ** 30, stdio: "pipe" }));
      const runs: number[][] = [];
      while (runs.length < RUNS) runs.push(await visit(browser, file));
      const lines = sum(javaFilesIn(folder), (each) => readFileSync(each, "utf8").split("\n").length - 1);
      const cells = [
        path.basename(folder.replace(/[\\/]sources$/, "")),
        lines.toLocaleString("en-US"),
        `${(statSync(file).size / 1e6).toFixed(1)} MB`,
        ...range(3).map((step) => `${(median(runs, (run) => run[step])! / 1000).toFixed(1)} s`),
      ];
      console.log(`| ${cells.join(" | ")} |`);
    }
  } finally {
    await browser.close();
    rmSync(scratch, { recursive: true });
  }
}

void main(process.argv.slice(2));
