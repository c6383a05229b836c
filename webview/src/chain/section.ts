import type { ChainView, Place } from "../../../server/src/protocol/messages";
import type { MethodReport, Span } from "../../../server/src/protocol/report";
import * as wording from "../../../server/src/protocol/wording";
import { createSection, type Note, type Reveal, type SectionView } from "../section";
import { measureText } from "../theme";
import { idsAtCursor } from "./cursor";
import { chainShape, drawChain, stateId } from "./elements";
import { chainStyle } from "./style";

const MAX_NOTED_UNKNOWNS = 2;

function notesOn({ hard, blame, unknowns }: MethodReport): Note[] {
  const notes: Note[] = [];
  if (hard && blame.length > 0) {
    notes.push({ text: `Hard to predict: ${wording.blameReason(blame[0], (text) => `“${text}”`)}`, span: blame[0] });
  }
  for (const span of unknowns.slice(0, MAX_NOTED_UNKNOWNS)) {
    notes.push({ text: `“${span.name}” (line ${span.line}) is left out: ${span.reason}`, span });
  }
  const more = unknowns.length - MAX_NOTED_UNKNOWNS;
  if (more > 0) notes.push({ text: `${wording.counted(more, "more access is", "more accesses are")} unresolved.` });
  return notes;
}

function describeNode(method: MethodReport, state: number, index: number): { span?: Span; tooltip: string } {
  const { accesses, visits } = method.states[state];
  const access = accesses.at(index);
  if (!access) {
    const lastLine = { line: method.endLine, column: 1, length: 0 };
    return state === method.entry
      ? { span: method.nameSpan, tooltip: `${method.label} starts` }
      : { span: lastLine, tooltip: `${method.label} returns or throws` };
  }
  const verb = access.op === "put" ? "Writes" : "Reads";
  const when = `Line ${access.line}, ${wording.roughly(visits)}× per call`;
  return { span: access, tooltip: `${verb} ${access.class}.${access.field} (${access.type})\n${when}` };
}

export function createChainSection(reveal: Reveal): SectionView<ChainView> {
  const section = createSection({
    id: "chain",
    title: "Access chain",
    style: chainStyle,
    reveal,
    legend: {
      read: "read",
      write: "write=",
      likeliest: "likeliest path",
      rare: "under 1%",
      cursor: "cursor",
    },
  });

  function show(view: ChainView, cursor?: Place): void {
    if ("empty" in view) return section.show({ body: view.empty });
    const { method, fields } = view;
    const caveat = method.stale && { short: "syntax error: last good version", full: wording.STALE };
    const heading = { subject: method.label, caveat, notes: notesOn(method), uri: cursor?.uri };
    if (!wording.hasAccesses(method)) return section.show({ ...heading, body: wording.noAccesses(method, fields) });
    section.show({
      ...heading,
      figures: wording.methodFigures(method),
      body: {
        identity: `${method.class} ${method.name} ${method.parameters.join()}`,
        shape: chainShape(method),
        draw: () => drawChain(method, measureText),
        start: stateId(method.entry),
        marked: cursor ? idsAtCursor(method, cursor.position) : [],
        describe: (node) => describeNode(method, Number(node.data("state")), Number(node.data("access") ?? 0)),
      },
    });
  }
  return { ...section, show };
}
