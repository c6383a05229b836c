/** Lays a replay's costs over the sources as they are now: on accesses, lines, chases and findings. */
import { greatest, group, groups, least, rollups, sum } from "d3-array";
import { ELEMENT, type FlowEvent, isAccess } from "../flow/graph";
import type { Program } from "../index/program";
import type { MethodSummary } from "../index/summary";
import { timeShare } from "../present/miss-wording";
import { percent } from "../present/notation";
import { fieldLabel, missRate } from "../present/simulation";
import { matchSummaries } from "../profile/match";
import type { Profile, RecordedMethod, Recording } from "../profile/recording";
import type { Finding } from "../protocol/findings";
import type { HotSpot } from "../protocol/hot-spots";
import type { Access, Call, MethodReport, Span } from "../protocol/report";
import type { ChargedSite } from "../protocol/simulation";
import { stallOf, sumOf } from "./costs";

/** A line is marked, and a finding moves up, if waiting there takes this share of the memory time. */
const LEAST_STALL = 0.02;
const MAX_LINES = 20;
const MAX_NAMED = 4;
/** A compiler gives a statement's first line to loads on its later lines. */
const MAX_LINES_AWAY = 5;

interface PlacedSite extends Span {
  file: string;
  site: ChargedSite;
  method: MethodSummary;
}

const keyOf = (line: number, owner: string, field: string): string =>
  `${line} ${field === ELEMENT ? "" : owner} ${field}`;

/** How far the method has moved in its file since it was compiled: what most of its accesses and calls say. */
function shiftOf({ events }: MethodSummary, recorded: RecordedMethod, { fields }: Recording): number {
  const before = group(recorded.events, (event) =>
    "field" in event ? `${event.kind} ${fields[event.field].name}` : event.kind === "call" ? `call ${event.name}` : "",
  );
  const now = groups(events, (event) => `${event.kind} ${isAccess(event) ? event.field.name : event.name}`);
  const shifts = now.flatMap(([key, own]) =>
    before.get(key)?.length === own.length ? own.map(({ line }, at) => line - before.get(key)![at].line) : [],
  );
  const counts = rollups(
    shifts,
    ({ length }) => length,
    (shift) => shift,
  );
  return counts.sort((a, b) => b[1] - a[1] || Math.abs(a[0]) - Math.abs(b[0])).at(0)?.[0] ?? 0;
}

function spanOf({ events }: MethodSummary, site: ChargedSite, line: number): Span {
  const isIt = (event: FlowEvent): boolean =>
    site.library ? !isAccess(event) || !!event.isIndirect : isAccess(event) && event.field.name === site.field;
  const away = (event: FlowEvent): number => Math.abs(event.line - line);
  const isLineKnown = site.library || site.field === ELEMENT;
  const near = events.filter((event) => isIt(event) && away(event) <= (isLineKnown ? 0 : MAX_LINES_AWAY));
  const {
    column = 1,
    length = 0,
    line: own = line,
  } = least(near, away) ?? events.find((event) => away(event) === 0) ?? {};
  return { line: own, column, length };
}

export class Misses {
  private readonly byClass: Map<string, ChargedSite[]>;
  private readonly byFile = new Map<string, { all: PlacedSite[]; byKey: Map<string, PlacedSite[]> }>();

  private constructor(
    private readonly program: Program,
    private readonly recording: Recording,
    private readonly cost: number,
  ) {
    this.byClass = group(recording.misses!.sites, ({ caller }) => caller.class);
  }

  /** Only a recording with objects has any. */
  static of(program: Program, profile: Profile | undefined): Misses | undefined {
    if (profile?.kind !== "recording" || !profile.misses) return undefined;
    return program.memoUntilChange(Misses, profile, () => new Misses(program, profile, profile.misses!.cost || 1));
  }

  /** Of the memory time. */
  shareOfAccesses(file: string, accesses: Access[], calls: Call[]): number {
    return sum(new Set(accesses.flatMap((access) => this.sitesOf(file, access, calls))), stallOf) / this.cost;
  }

  onAccesses(report: MethodReport): MethodReport {
    const marked = (access: Access): Access => {
      const counts = sumOf(this.sitesOf(report.file, access, report.calls));
      return counts.accesses > 0
        ? { ...access, misses: { rate: missRate(counts), share: counts.cost / this.cost } }
        : access;
    };
    return { ...report, states: report.states.map((state) => ({ ...state, accesses: state.accesses.map(marked) })) };
  }

  /** Costliest first. By default, of all files. */
  lines(files = this.program.files()): HotSpot[] {
    return files
      .flatMap((file) => groups(this.inFile(file).all, ({ line }) => line))
      .map(([, placed]) => ({ placed, counts: sumOf(placed.map(({ site }) => site)) }))
      .filter(({ counts }) => stallOf(counts) >= LEAST_STALL * this.cost)
      .sort((a, b) => b.counts.cost - a.counts.cost)
      .slice(0, MAX_LINES)
      .map(({ placed, counts }) => {
        const { file, line, column, length, method } = greatest(placed, ({ site }) => site.cost)!;
        const named = placed
          .map(({ site }) => site)
          .sort((a, b) => b.cost - a.cost)
          .filter((site, rank) => rank === 0 || (rank < MAX_NAMED && site.cost >= 0.05 * counts.cost))
          .map(
            (site) =>
              `${fieldLabel(site)} takes ${percent(site.cost / this.cost)}, and misses in ${percent(missRate(site))} of its accesses.`,
          );
        const shared = counts.transfers > counts.misses ? ["Threads take its cache lines from each other."] : [];
        const figures = timeShare(counts.cost / this.cost);
        const explanation = [`Simulated: this line takes ${figures}.`, ...named, ...shared].join(" ");
        return {
          file,
          line,
          column,
          length,
          label: `${method.heading.label.replace(/\(.*/, "")}:${line}`,
          figures,
          brief: percent(counts.cost / this.cost),
          explanation,
        };
      });
  }

  /** By the time that is lost on the lines that use their field or class. Those that lose little keep their order. */
  rankFindings(findings: Finding[]): Finding[] {
    const lines = this.program
      .files()
      .flatMap((file) => [...group(this.inFile(file).all, ({ line }) => line).values()]);
    const stallOn = (placed: PlacedSite[]): number => sum(placed, ({ site }) => stallOf(site)) / this.cost;
    const ranked = findings.map((finding) => {
      const isAbout = ({ site, file, line }: PlacedSite): boolean =>
        (file === finding.file && line === finding.line) ||
        (finding.rule !== "repeated-load" &&
          site.class === finding.class &&
          (finding.field ?? site.field) === site.field);
      const own = lines.filter((placed) => placed.some(isAbout));
      const share = sum(own, stallOn);
      if (share < LEAST_STALL) return { finding, share: 0 };
      const { file, line, column, length } = greatest(own, stallOn)!.find(isAbout)!;
      const where = own.length > 1 ? `this line and ${own.length - 1} more that use it` : "this line";
      const message = `Simulated: waiting on ${where} takes ${timeShare(share)}`;
      return {
        finding: { ...finding, evidence: [...finding.evidence, { file, line, column, length, message }] },
        share,
      };
    });
    return ranked.sort((a, b) => b.share - a.share).map(({ finding }) => finding);
  }

  private sitesOf(file: string, access: Access, calls: Call[]): ChargedSite[] {
    const own = access.call === undefined ? file : calls[access.call].target!.file;
    const placed = this.inFile(own).byKey.get(keyOf(access.line, access.class, access.field)) ?? [];
    const sites = placed.map(({ site }) => site);
    // A line may reach elements both by itself and in a library.
    return access.kind === "element" ? sites.filter(({ library }) => library === access.library) : sites;
  }

  private inFile(file: string): { all: PlacedSite[]; byKey: Map<string, PlacedSite[]> } {
    if (!this.byFile.has(file)) {
      const isCharged = this.program.indexOf(file)?.classes.some(({ name }) => this.byClass.has(name));
      const all = isCharged ? this.place(file) : [];
      this.byFile.set(file, { all, byKey: group(all, ({ line, site }) => keyOf(line, site.class, site.field)) });
    }
    return this.byFile.get(file)!;
  }

  /** A method that has been edited since the run gets none. */
  private place(file: string): PlacedSite[] {
    const { methods } = this.program.summaryOf(file)!;
    const matches = matchSummaries(this.recording.methods, methods);
    return methods.flatMap((method) => {
      const recorded = matches.get(method.heading);
      if (!recorded || method.profile?.status !== "measured") return [];
      const hasOverloads = methods.some(
        (other) =>
          other !== method && matches.get(other.heading)?.name === recorded.name && other.classId === method.classId,
      );
      const isInside = (line: number): boolean =>
        !hasOverloads ||
        (recorded.events.some((each) => each.line <= line) && recorded.events.some((each) => each.line >= line));
      const sites = this.byClass
        .get(recorded.class)
        ?.filter(({ caller, line }) => caller.method === recorded.name && line > 0 && isInside(line));
      const shift = sites?.length ? shiftOf(method, recorded, this.recording) : 0;
      return (sites ?? []).map((site) => ({ file, site, method, ...spanOf(method, site, site.line + shift) }));
    });
  }
}
