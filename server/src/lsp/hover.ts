import type { Hover } from "vscode-languageserver";
import { COMMANDS, type Place } from "../protocol/messages";
import { accessLabel, pathLine, THEN } from "../protocol/notation";
import { spanHolds } from "../protocol/positions";
import type { FieldReport, Followers, MethodReport, Path, Span, Unknown } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import * as wording from "../protocol/wording";
import type { ClassView, Session } from "../workspace/session";
import { fileOf, rangeOf } from "./convert";
import { methodAt } from "./lookup";
import type { Markup } from "./markup";

const MAX_LISTED = 3;
/** What a hover holds beside an open panel. */
const CHAIN_COLUMNS = 63;
const MAX_LINES_PER_CHAIN = 3;

export interface HoverContext {
  markup: Markup;
  place: Place;
  fields: Settings["fields"];
}

type Paragraphs = (string | false | undefined)[];

export async function hoverAt(session: Session, context: HoverContext): Promise<Hover | undefined> {
  const { uri, position } = context.place;
  const file = fileOf(uri);
  const outline = await session.outline(file);
  if (!outline) return undefined;
  const hover = (span: Span, paragraphs: Paragraphs): Hover => ({
    range: rangeOf(span),
    contents: { kind: context.markup.kind, value: paragraphs.filter(Boolean).join("\n\n") },
  });

  const method = await session.method(file, (each) =>
    each.methods.find(({ nameSpan }) => spanHolds(nameSpan, position)),
  );
  if (method?.nameSpan) return hover(method.nameSpan, describeMethod(method, context));

  for (const owner of outline.classes) {
    const declared = owner.fields.find(({ nameSpan }) => spanHolds(nameSpan, position));
    if (!declared?.nameSpan) continue;
    const view = await session.classView(file, owner.name);
    const field = view?.report.fields.find(({ name }) => name === declared.name);
    return view && field && hover(declared.nameSpan, describeField(field, view, context));
  }

  const around = await session.method(file, (each) => methodAt(each, position));
  const unknown = around?.unknowns.find((span) => spanHolds(span, position));
  if (unknown) return hover(unknown, [`Left out of the access chain: ${describeUnknown(unknown, context.markup)}`]);

  const followers = await session.followers(file, position);
  return followers && hover(followers.access, describeFollowers(followers, context));
}

function describeMethod(method: MethodReport, { markup, place, fields }: HoverContext): Paragraphs {
  const notes = [describeUnknowns(method, markup), method.stale && wording.STALE];
  if (!wording.hasAccesses(method)) return [wording.noAccesses(method, fields), ...notes];
  return [
    markup.chains(method.paths.slice(0, MAX_LISTED).flatMap(wrappedPath)),
    inOneLine(markup.text(wording.methodFigures(method)), markup.commandLink("Show chain", COMMANDS.showChain, place)),
    ...notes,
  ];
}

/** An editor would wrap a long chain to the left edge, where it hides the next chain's probability. */
function wrappedPath(path: Path): string[] {
  const indent = " ".repeat(pathLine({ ...path, text: "" }).length);
  const [first, ...steps] = pathLine(path).split(THEN);
  const lines = [first];
  for (const step of steps) {
    const extended = lines[lines.length - 1] + THEN + step;
    if (extended.length <= CHAIN_COLUMNS) lines[lines.length - 1] = extended;
    else if (lines.length < MAX_LINES_PER_CHAIN) lines.push(indent + THEN.trimStart() + step);
    else return lines.with(-1, lines[lines.length - 1].replace(/( …)?$/, " …"));
  }
  return lines;
}

function describeUnknown({ name, line, reason }: Unknown, markup: Markup): string {
  return `${markup.code(name)} (line ${line}): ${markup.text(reason)}`;
}

function describeUnknowns({ unresolved, unknowns }: MethodReport, markup: Markup): string | undefined {
  if (unresolved === 0) return undefined;
  const items = unknowns.slice(0, MAX_LISTED).map((unknown) => `- ${describeUnknown(unknown, markup)}`);
  const heading = `${wording.counted(unresolved, "unresolved access is", "unresolved accesses are")} left out`;
  return [unresolved > items.length ? `${heading}, among them:` : `${heading}:`, ...items].join("\n");
}

function describeFollowers({ method, access, next }: Followers, { markup, place }: HoverContext): Paragraphs {
  const lines = next
    .slice(0, MAX_LISTED)
    .map(({ access, p }) => pathLine({ p, text: access ? accessLabel(access) : "exit", states: [] }));
  return [
    `Likely next after ${markup.code(accessLabel(access))}:`,
    markup.chains(lines),
    markup.commandLink("Show chain", COMMANDS.showChain, place),
    method.stale && wording.STALE,
  ];
}

function describeField(field: FieldReport, { report, partial }: ClassView, context: HoverContext): Paragraphs {
  const { markup, place } = context;
  const rank = 1 + report.fields.filter(({ hotness }) => hotness > field.hotness).length;
  const isRanked = field.hotness > 0 && report.fields.length > 1;
  const standing = isRanked ? ` is the ${nthHottest(rank)} of ${report.fields.length} fields` : "";
  const partners = report.affinity
    .filter(({ a, b }) => a === field.name || b === field.name)
    .slice(0, MAX_LISTED)
    .map(({ a, b }) => markup.code(a === field.name ? b : a));
  return [
    `${markup.code(field.name)}${standing}: ${markup.text(wording.fieldUse(field, report))}.`,
    inOneLine(
      partners.length > 0 ? `Most used with ${partners.join(", ")}` : undefined,
      markup.commandLink("Show affinity", COMMANDS.showAffinity, place),
    ),
    partial && wording.PARTIAL,
  ];
}

function nthHottest(rank: number): string {
  if (rank === 1) return "hottest";
  const suffixes: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };
  return `${rank}${suffixes[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)] ?? "th"} hottest`;
}

function inOneLine(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
