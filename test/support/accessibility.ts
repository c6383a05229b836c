import axe from "axe-core";
import type { Locator } from "playwright-core";

/** What axe-core finds wrong in the document of an element, by WCAG 2.1 A and AA. */
export async function accessibilityViolations(root: Locator): Promise<string[]> {
  const frame = await (await root.elementHandle()).ownerFrame();
  await frame.evaluate(axe.source);
  const { violations } = await root.evaluate((element) =>
    globalThis.axe.run(element, { runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] }),
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}
