import type { NodeSingular } from "cytoscape";
import { chainCluster, DOT_END, DOT_START } from "../../../server/src/present/dot";
import { footprintFigures } from "../../../server/src/present/memory-wording";
import type { ChainView, MethodView, Place } from "../../../server/src/protocol/messages";
import { accessLabel, shortClassName } from "../../../server/src/present/notation";
import type { Access, FieldName, MethodReport, Span } from "../../../server/src/protocol/report";
import * as wording from "../../../server/src/present/wording";
import type { Meaning } from "../graph/graph";
import { measureText } from "../graph/theme";
import { type Caveat, createSection, type Note, type SectionHost, type SectionView } from "../section/section";
import { includesQuery } from "../section/table";
import { chainShape, drawChain, drawnRowId, stateId } from "./elements";
import { foldChain, type FoldedChain, type Row } from "./fold";
import { gapTooltip, likeliestTarget, rowTooltip } from "./labels";
import { idsAtCursor, idsOf } from "./marks";
import type { Located, Site } from "./sites";
import { chainStyle } from "./style";
import { chainTable } from "./table";

const MAX_NOTED_UNKNOWNS = 2;
const MAX_REMEMBERED_METHODS = 50;

function notesOn(method: MethodReport, goTo: (span: Span) => () => void): Note[] {
  const { hard, blame, unknowns, unresolvedCalls, measured, chase } = method;
  const notes: Note[] = measured ? [{ text: `${wording.profileUse(measured)}.`, isQuiet: true }] : [];
  if (chase) notes.push({ text: `Deepest chase: ${chase}`, isQuiet: true });
  for (const [index, blamed] of (hard ? blame : []).entries()) {
    const reason = wording.blameReason(blamed, (text) => `“${text}”`);
    notes.push({ text: `${index === 0 ? "Hard to predict" : "Also"}: ${reason}`, pick: goTo(blamed) });
  }
  for (const span of unknowns.slice(0, MAX_NOTED_UNKNOWNS)) {
    notes.push({ text: `“${span.name}” (line ${span.line}) is left out: ${span.reason}`, pick: goTo(span) });
  }
  const more = unknowns.length - MAX_NOTED_UNKNOWNS;
  if (more > 0) notes.push({ text: `${wording.counted(more, "more access is", "more accesses are")} unresolved.` });
  if (unresolvedCalls) notes.push({ text: wording.unresolvedCallsNote(method)!, pick: goTo(unresolvedCalls[0]) });
  return notes;
}

function caveatOn({ stale, partial }: MethodReport): Caveat | undefined {
  if (stale) return { short: "syntax error: last good version", full: wording.STALE };
  return partial && { short: "partial: not all files indexed", full: wording.PARTIAL_CALLS };
}

function legendFor({ states, gaps }: FoldedChain): Record<string, string | false> {
  const kinds = new Set(states.flatMap(({ rows }) => rows.map(({ kind }) => kind)));
  const edges = states.flatMap(({ next }) => next);
  return {
    read: "read",
    write: "write=",
    call: (kinds.has("folded") || kinds.has("open")) && "call",
    gap: gaps.length > 0 && "call left out",
    fence: states.some(({ rows }) => rows.some((row) => row.fenceAbove ?? row.fenceBelow)) && "fence: volatile or lock",
    likeliest: "likeliest path",
    rare: "under 1%",
    words: edges.some(({ predicted }) => predicted !== undefined) && "measured (predicted)",
  };
}

interface ChainSection extends Omit<SectionView, "show"> {
  show: (view: ChainView, cursor?: Place) => void;
  light: (field: FieldName | undefined) => void;
}

/** The keys of the open calls by method, so that a visit to a callee leaves its caller as it was. Latest last. */
export type UnfoldedCalls = [method: string, keys: string[]][];

interface ChainHost extends SectionHost {
  cursorLegend: string;
  unfoldedCalls?: UnfoldedCalls;
  saveUnfolded: (unfolded: UnfoldedCalls) => void;
}

export function createChainSection(host: ChainHost): ChainSection {
  const section = createSection(host, { id: "chain", title: "Access chain", style: chainStyle });
  let selected: FieldName | undefined;
  let showAgain = (): void => {};
  const unfoldedCalls = new Map(host.unfoldedCalls);
  /** The method that was last shown with all its callees indexed. */
  let shownWhole: string | undefined;

  function showMethod(view: MethodView, cursor?: Place, toggled?: Site): void {
    const { method, fields, uris } = view;
    const goTo =
      ({ file, span }: Located, keepsChain = true) =>
      (): void =>
        host.reveal({ uri: uris[file], span, keepsChain });
    const goToOwn = (span: Span): (() => void) => goTo({ file: method.file, span });
    const heading = { subject: method.label, caveat: caveatOn(method), notes: notesOn(method, goToOwn) };
    if (!wording.hasAccesses(method)) return section.show({ ...heading, body: wording.noAccesses(method, fields) });

    const identity = `${method.class} ${method.name} ${method.parameters.join()}`;
    const unfolded = new Set(unfoldedCalls.get(identity));
    if (!method.partial) shownWhole = identity;
    const chain = foldChain(method, unfolded);

    function toggle(site: Site): void {
      if (!unfolded.delete(site.key)) unfolded.add(site.key);
      unfoldedCalls.delete(identity);
      unfoldedCalls.set(identity, [...unfolded]);
      host.saveUnfolded([...unfoldedCalls].slice(-MAX_REMEMBERED_METHODS));
      showMethod(view, cursor, site);
    }

    const pickRow = (row: Row): (() => void) => (row.kind === "access" ? goTo(row) : () => toggle(row.site));

    function describe(node: NodeSingular): Meaning {
      const { state, row: index = 0, gap } = node.data() as { state: number; row?: number; gap?: number };
      if (gap !== undefined) return { tooltip: gapTooltip(chain.gaps[gap].site), pick: goTo(chain.gaps[gap].site) };
      const { rows, visits } = chain.states[state];
      const row = rows.at(index);
      if (!row) {
        return state === chain.entry
          ? { tooltip: `${method.label} starts`, pick: method.nameSpan && goToOwn(method.nameSpan) }
          : {
              tooltip: `${method.label} returns or throws`,
              pick: goToOwn({ line: method.endLine, column: 1, length: 0 }),
            };
      }
      if (node.hasClass("more")) return { tooltip: "The table lists them all.", pick: goTo(row) };
      const target = row.kind !== "access" && node.hasClass("callee") && likeliestTarget(row.site);
      if (target) return { tooltip: `Go to ${target.label}`, pick: goTo({ file: target.file, span: target }, false) };
      return { tooltip: rowTooltip(row, visits), pick: pickRow(row) };
    }

    const isSelected = (access: Access): boolean => access.class === selected?.class && access.field === selected.field;
    const lit = idsOf(chain, method, isSelected);
    const namesOf = (access: Access): string =>
      `${accessLabel(access)} ${shortClassName(access.class)}.${access.field}`;
    const cursorFile = Object.keys(uris).find((file) => uris[file] === cursor?.uri);
    const atCursor = cursor && cursorFile !== undefined ? idsAtCursor(chain, cursorFile, cursor.position) : [];
    section.show({
      ...heading,
      figures: [wording.methodFigures(method), footprintFigures(method.footprint)].filter(Boolean).join(" · "),
      legend: {
        ...legendFor(chain),
        cursor: cursor !== undefined && host.cursorLegend,
        lit: lit.length > 0 && "selected field",
      },
      body: {
        identity,
        shape: chainShape(chain),
        // Once its callees are indexed, a chain may be quite another. Indexing after an edit moves nothing.
        framing: shownWhole === identity ? "whole" : "partial",
        draw: (detail) => drawChain(chain, measureText, detail),
        start: chain.likeliest.map(stateId),
        focus: toggled && firstRowOf(chain, toggled),
        marks: { cursor: atCursor, lit },
        describe,
        find: (query) =>
          idsOf(
            chain,
            method,
            (access) => includesQuery(namesOf(access), query),
            ({ text }) => includesQuery(text, query),
          ),
        table: () => chainTable(chain, pickRow, ({ site }) => goTo(site)),
        dot: () => DOT_START + chainCluster(method, "m0") + DOT_END,
        json: method,
      },
    });
  }

  return {
    ...section,
    show(view, cursor) {
      showAgain = () => ("empty" in view ? section.show({ body: view.empty }) : showMethod(view, cursor));
      showAgain();
    },
    light(field) {
      selected = field;
      showAgain();
    },
  };
}

function firstRowOf(chain: FoldedChain, { key }: Site): string | undefined {
  return chain.states
    .flatMap(({ rows }, state) =>
      rows.flatMap((row, index) =>
        row.kind !== "access" && row.site.key === key ? drawnRowId(chain, state, index) : [],
      ),
    )
    .at(0);
}
