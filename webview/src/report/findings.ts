/** A finding with its evidence. Each place in it leads to its class or method. */
import { size } from "../../../server/src/present/heap-wording";
import { spotOfFinding } from "../../../server/src/protocol/hot-spots";
import type { Finding, Location } from "../../../server/src/protocol/findings";
import { element, nameElement } from "../dom";
import { link, type Routes } from "./routes";

export function placeText({ file, line }: Pick<Location, "file" | "line">): string {
  return `${file.slice(file.lastIndexOf("/") + 1)}:${line}`;
}

export function findingElement(finding: Finding, routes: Routes): HTMLElement {
  const { rule, message, evidence, fix, sketch, obstacle, savedBytes, baseline } = finding;
  const heading = element(
    "p",
    "finding-heading",
    link(routes.toPlace(finding), "code", nameElement(spotOfFinding(finding).label)),
    element("span", "badge", rule),
    savedBytes ? element("strong", "", `saves ${size(savedBytes)}`) : "",
    baseline ? element("span", "badge", baseline === "new" ? "new" : "in the baseline") : "",
    Object.assign(element("span", "quiet", placeText(finding)), { title: finding.file }),
  );
  const reasons = evidence.map((each) =>
    element("li", "", link(routes.toPlace(each), "code", placeText(each)), ` ${each.message}`),
  );
  return element(
    "article",
    "finding",
    heading,
    element("p", "", message),
    reasons.length > 0 ? Object.assign(element("ul", "evidence", ...reasons), { ariaLabel: "Evidence" }) : "",
    fix ? element("p", "quiet", `Quick fix: ${fix.title}`) : "",
    obstacle ? element("p", "quiet", `By hand: ${obstacle}`) : "",
    sketch ? element("pre", "code", sketch) : "",
  );
}
