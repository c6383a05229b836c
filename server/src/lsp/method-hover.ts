/** The hovers of a method and of its accesses. */
import { walkLines } from "../present/chain-lines";
import { footprintFigures } from "../present/memory-wording";
import { chainMisses, missSentence } from "../present/miss-wording";
import { accessLabel, pathLine } from "../present/notation";
import * as wording from "../present/wording";
import { COMMANDS } from "../protocol/messages";
import type { Followers, MethodReport, Unknown } from "../protocol/report";
import { type HoverContext, inOneLine, MAX_LISTED, type Paragraphs } from "./hover-parts";
import type { Markup } from "./markup";

export function describeMethod(
  method: MethodReport,
  lines: string[],
  { markup, place, fields }: HoverContext,
): Paragraphs {
  const unresolvedCalls = markup.text(wording.unresolvedCallsNote(method) ?? "");
  const notes = [describeUnknowns(method, markup), unresolvedCalls, ...caveats(method)];
  const figures = footprintFigures(method.footprint);
  const footprint = figures && markup.text(`Expected: ${figures}.`);
  if (!wording.hasAccesses(method)) return [wording.noAccesses(method, fields), footprint, ...notes];
  return [
    ...describeChains(method, lines, markup),
    inOneLine(markup.text(wording.methodFigures(method)), markup.commandLink("Show chain", COMMANDS.showChain, place)),
    markup.text(chainMisses(method) ?? ""),
    footprint,
    ...notes,
  ];
}

function caveats({ stale, partial }: MethodReport): Paragraphs {
  return [stale && wording.STALE, partial && wording.PARTIAL_CALLS];
}

function describeChains(method: MethodReport, lines: string[], markup: Markup): Paragraphs {
  const { measured } = method;
  const walks = walkLines(method);
  const chains = markup.chains(walks.length > 0 ? [...walks, "", ...lines] : lines);
  if (!measured) return [chains];
  const use = wording.profileUse(measured);
  return measured.predicted ? [`${use} (predicted in brackets):`, chains] : [chains, `${use}.`];
}

export function describeUnknown({ name, line, reason }: Unknown, markup: Markup): string {
  return `${markup.code(name)} (line ${line}): ${markup.text(reason)}`;
}

function describeUnknowns({ unresolved, unknowns }: MethodReport, markup: Markup): string | undefined {
  if (unresolved === 0) return undefined;
  const items = unknowns.slice(0, MAX_LISTED).map((unknown) => `- ${describeUnknown(unknown, markup)}`);
  const heading = `${wording.counted(unresolved, "unresolved access is", "unresolved accesses are")} left out`;
  return [unresolved > items.length ? `${heading}, among them:` : `${heading}:`, ...items].join("\n");
}

export function describeFollowers({ method, access, next }: Followers, { markup, place }: HoverContext): Paragraphs {
  const lines = next
    .slice(0, MAX_LISTED)
    .map(({ access, p }) => pathLine({ p, text: access ? accessLabel(access) : "exit", states: [] }));
  const source = method.measured?.predicted ? `, measured over ${wording.counted(method.measured.count, "call")}` : "";
  return [
    `Likely next after ${markup.code(accessLabel(access))}${source}:`,
    markup.chains(lines),
    access.misses && markup.text(missSentence(access.misses)),
    markup.commandLink("Show chain", COMMANDS.showChain, place),
    ...caveats(method),
  ];
}
