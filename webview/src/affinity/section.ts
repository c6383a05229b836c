import { greatestIndex } from "d3-array";
import { affinityCluster, DOT_END, DOT_START } from "../../../server/src/present/dot";
import type { ToPanel, UsesView } from "../../../server/src/protocol/messages";
import { spanHolds } from "../../../server/src/protocol/positions";
import type { ClassReport, FieldName } from "../../../server/src/protocol/report";
import { isShared, sharingLine } from "../../../server/src/present/thread-wording";
import * as wording from "../../../server/src/present/wording";
import type { Legend } from "../dom";
import { amountAt } from "../graph/drawing";
import { createMemoryView } from "../memory/view";
import { createSection, type SectionHost, type SectionView } from "../section/section";
import { includesQuery } from "../section/table";
import { affinityShape, drawAffinity, fieldId, type Seating } from "./elements";
import { createSelectionStrip, type Selected } from "./selection";
import { affinityStyle } from "./style";
import { affinityTable } from "./table";

/** At the least detail, only this many of the hottest fields are drawn. */
const OPENING_FIELDS = { belowChain: 10, alone: 20 };

type Message = ToPanel & { type: "affinity" };

interface AffinitySection extends Omit<SectionView, "show"> {
  show: (message: Message) => void;
  showUses: (field: FieldName, uses: UsesView) => void;
  /** The heap's figures and the byte map unfold while it has the panel to itself. */
  setAlone: (isAlone: boolean) => void;
  /** Drops the field that was clicked. The next message selects what its cursor is on. */
  forget: () => void;
}

interface AffinityHost extends SectionHost {
  select: (field: FieldName | undefined) => void;
  isAlone: boolean;
  openParts?: string[];
  saveOpenParts: (ids: string[]) => void;
}

const isSame = (a: FieldName | undefined, b: FieldName | undefined): boolean =>
  a?.class === b?.class && a?.field === b?.field;

function legendFor({ fields, groups, links, apart, measured }: ClassReport): Legend {
  return {
    hot: "bigger: hotter",
    predicted: measured === true && "predicted size",
    written: "share of writes",
    together: "thicker: more often together",
    group: groups.length > 0 && "A, B: belong together",
    shared: fields.some(({ sharing }) => isShared(sharing)) && "shared between threads",
    apart: apart !== undefined && "busy in different threads: keep apart",
    words: links.length > 0 && "↔ in another class",
  };
}

function figuresOf({ fields, groups, measured }: ClassReport): string {
  const figures = [
    wording.counted(fields.length, "field"),
    groups.length > 0 && wording.counted(groups.length, "group"),
    measured && "measured",
  ];
  return figures.filter(Boolean).join(" · ");
}

export function createAffinitySection(host: AffinityHost): AffinitySection {
  const memory = createMemoryView({
    pick,
    reveal({ file, ...span }) {
      const isOwn = "report" in shown.view && file === shown.view.report.file;
      host.reveal({ uri: (isOwn && shown.uri) || file, span, keepsChain: true });
    },
    openParts: host.openParts ?? [],
    saveOpenParts: host.saveOpenParts,
  });
  const strip = createSelectionStrip(host.reveal, clear);
  const footers = [strip.element, memory.element];
  const section = createSection(host, { id: "affinity", title: "Field affinity", style: affinityStyle, footers });
  let shown: Message = { type: "affinity", view: { empty: "Analysing…" } };
  /** A field that was clicked stays selected. One whose declaration has the cursor is selected while it does. */
  let picked: Selected | undefined;
  let selected: Selected | undefined;
  /** It was cleared while its declaration had the cursor, and stays so until the cursor leaves. */
  let dismissed: Selected | undefined;
  let seating: { subject: string; isWhole: boolean; seats: Seating } | undefined;
  let { isAlone } = host;

  window.addEventListener("resize", () => show(shown));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && clear());

  function selectionOf({ name, fields }: ClassReport, index: number): Selected {
    return { class: name, field: fields[index].name, methods: fields[index].methods };
  }

  function pick(index: number): void {
    const { view, uri } = shown;
    if ("empty" in view) return;
    picked = selectionOf(view.report, index);
    // A field that the compiler adds has no name in the source.
    if (uri) host.reveal({ uri, span: view.report.fields[index].nameSpan ?? view.report.nameSpan, keepsChain: true });
    show({ ...shown, cursor: undefined });
  }

  function clear(): void {
    if (!selected) return;
    [picked, dismissed] = [undefined, selected];
    show(shown);
  }

  function select({ view, uri, cursor }: Message): void {
    const fields = "report" in view && cursor && cursor.uri === uri ? view.report.fields : [];
    const index = fields.findIndex(({ nameSpan }) => spanHolds(nameSpan, cursor!.position));
    const declared = "report" in view && index >= 0 ? selectionOf(view.report, index) : undefined;
    if (!isSame(declared, dismissed)) dismissed = undefined;
    const atCursor = dismissed ? undefined : declared;
    if (atCursor && !isSame(atCursor, picked)) picked = undefined;
    if (isSame(selected, atCursor ?? picked)) return;
    selected = atCursor ?? picked;
    strip.show(selected);
    host.select(selected && { class: selected.class, field: selected.field });
  }

  function show(message: Message): void {
    shown = message;
    select(message);
    if ("empty" in message.view) {
      memory.show(undefined);
      return section.show({ body: message.view.empty });
    }
    const { report, partial, outdated } = message.view;
    const { fields, label } = report;
    const index = fields.findIndex(({ name }) => isSame(selected, { class: report.name, field: name }));
    memory.show(report, index < 0 ? undefined : index);
    if (fields.length === 0) return section.show({ subject: label, body: "Declares no instance fields." });
    // Figures from other evidence deserve a fresh order.
    const subject = `${report.name} ${report.measured} ${isAlone}`;
    if (seating?.subject !== subject || (!seating.isWhole && !partial))
      seating = { subject, isWhole: !partial, seats: new Map() };
    const { seats, isWhole } = seating;
    const width = section.element.offsetWidth;
    const opening = isAlone ? OPENING_FIELDS.alone : OPENING_FIELDS.belowChain;
    section.show({
      subject: label,
      figures: figuresOf(report) + (outdated ? " · updating" : ""),
      caveat: partial ? { short: "partial: not all files indexed", full: wording.PARTIAL } : undefined,
      legend: legendFor(report),
      body: {
        identity: `${subject} ${isWhole}`,
        shape: affinityShape(report),
        framing: String(width),
        draw: (detail) =>
          drawAffinity(report, { mostFields: amountAt(detail, opening, fields.length), detail, seats, width }),
        start: [fieldId(greatestIndex(fields, ({ hotness }) => hotness) ?? 0)],
        marks: { cursor: [], lit: index < 0 ? [] : [fieldId(index)] },
        describe(node) {
          const at = Number(node.data("field"));
          const field = fields[at];
          const use = `${field.name} (${field.type})\n${wording.fieldUse(field, report)}`;
          return { tooltip: field.sharing ? `${use}\n${sharingLine(field.sharing)}` : use, pick: () => pick(at) };
        },
        find: (query) => fields.flatMap(({ name }, at) => (includesQuery(name, query) ? fieldId(at) : [])),
        table: () => affinityTable(report, pick),
        dot: () => DOT_START + affinityCluster(report, "c0") + DOT_END,
        json: report,
      },
    });
  }

  return {
    ...section,
    show,
    forget: () => void (picked = dismissed = undefined),
    showUses: (field, uses) => isSame(field, selected) && strip.show(selected, uses),
    setAlone(wanted) {
      isAlone = wanted;
      memory.setOpen(wanted);
      show(shown);
    },
  };
}
