import type { NodeSingular } from "cytoscape";
import type { ChainView, MethodView, Place } from "../../../server/src/protocol/messages";
import { footprintFigures } from "../../../server/src/protocol/memory-wording";
import type { MethodReport, Span } from "../../../server/src/protocol/report";
import * as wording from "../../../server/src/protocol/wording";
import type { Meaning } from "../graph";
import { type Caveat, createSection, type Note, type Reveal, type SectionView } from "../section";
import { measureText } from "../theme";
import { idsAtCursor } from "./cursor";
import { chainShape, drawChain, rowId, stateId } from "./elements";
import { foldChain, type FoldedChain } from "./fold";
import { gapTooltip, likeliestTarget, rowTooltip } from "./labels";
import type { Located, Site } from "./sites";
import { chainStyle } from "./style";

const MAX_NOTED_UNKNOWNS = 2;

function notesOn({ hard, blame, unknowns, measured }: MethodReport, goTo: (span: Span) => () => void): Note[] {
  const notes: Note[] = measured ? [{ text: `${wording.profileUse(measured)}.`, isQuiet: true }] : [];
  for (const [index, blamed] of (hard ? blame : []).entries()) {
    const reason = wording.blameReason(blamed, (text) => `“${text}”`);
    notes.push({ text: `${index === 0 ? "Hard to predict" : "Also"}: ${reason}`, pick: goTo(blamed) });
  }
  for (const span of unknowns.slice(0, MAX_NOTED_UNKNOWNS)) {
    notes.push({ text: `“${span.name}” (line ${span.line}) is left out: ${span.reason}`, pick: goTo(span) });
  }
  const more = unknowns.length - MAX_NOTED_UNKNOWNS;
  if (more > 0) notes.push({ text: `${wording.counted(more, "more access is", "more accesses are")} unresolved.` });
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
    cursor: "cursor",
    words: edges.some(({ predicted }) => predicted !== undefined) && "measured (predicted)",
  };
}

export function createChainSection(reveal: Reveal): SectionView<ChainView> {
  const section = createSection({ id: "chain", title: "Access chain", style: chainStyle });
  /** By method, so that a visit to a callee leaves its caller as it was. */
  const unfoldedCalls = new Map<string, Set<string>>();

  function showMethod(view: MethodView, cursor?: Place, toggled?: Site): void {
    const { method, fields, uris } = view;
    const goTo =
      ({ file, span }: Located, keepsChain = true) =>
      (): void =>
        reveal({ uri: uris[file], span, keepsChain });
    const goToOwn = (span: Span): (() => void) => goTo({ file: method.file, span });
    const heading = { subject: method.label, caveat: caveatOn(method), notes: notesOn(method, goToOwn) };
    if (!wording.hasAccesses(method)) return section.show({ ...heading, body: wording.noAccesses(method, fields) });

    const identity = `${method.class} ${method.name} ${method.parameters.join()}`;
    const unfolded = unfoldedCalls.get(identity) ?? new Set<string>();
    const chain = foldChain(method, unfolded);

    function toggle(site: Site): void {
      if (!unfolded.delete(site.key)) unfolded.add(site.key);
      unfoldedCalls.set(identity, unfolded);
      showMethod(view, cursor, site);
    }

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
      if (node.hasClass("more")) return { tooltip: "Show Access Chain as Text lists them all.", pick: goTo(row) };
      if (row.kind === "access") return { tooltip: rowTooltip(row, visits), pick: goTo(row) };
      const target = node.hasClass("callee") && likeliestTarget(row.site);
      if (target) return { tooltip: `Go to ${target.label}`, pick: goTo({ file: target.file, span: target }, false) };
      return { tooltip: rowTooltip(row, visits), pick: () => toggle(row.site) };
    }

    const cursorFile = Object.keys(uris).find((file) => uris[file] === cursor?.uri);
    section.show({
      ...heading,
      figures: [wording.methodFigures(method), footprintFigures(method.footprint)].filter(Boolean).join(" · "),
      legend: legendFor(chain),
      body: {
        identity,
        shape: chainShape(chain),
        draw: () => drawChain(chain, measureText),
        start: stateId(chain.entry),
        focus: toggled && firstRowOf(chain, toggled),
        marked: cursor && cursorFile !== undefined ? idsAtCursor(chain, cursorFile, cursor.position) : [],
        describe,
      },
    });
  }

  return {
    ...section,
    show: (view, cursor) => ("empty" in view ? section.show({ body: view.empty }) : showMethod(view, cursor)),
  };
}

function firstRowOf({ states }: FoldedChain, { key }: Site): string | undefined {
  return states
    .flatMap(({ rows }, state) =>
      rows.flatMap((row, index) => (row.kind !== "access" && row.site.key === key ? [rowId(state, index)] : [])),
    )
    .at(0);
}
