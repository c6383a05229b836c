import type { AffinityView, Place } from "../../../server/src/protocol/messages";
import { spanHolds } from "../../../server/src/protocol/positions";
import type { ClassReport } from "../../../server/src/protocol/report";
import { isShared, sharingLine } from "../../../server/src/protocol/thread-wording";
import * as wording from "../../../server/src/protocol/wording";
import { createMemoryView } from "../memory/view";
import { createSection, type Reveal, type SectionView } from "../section";
import { affinityShape, drawAffinity, fieldId } from "./elements";
import { affinityStyle } from "./style";

interface AffinitySection extends SectionView<AffinityView> {
  /** The byte map and the copy tree unfold while it has the panel to itself. */
  setAlone: (isAlone: boolean) => void;
}

export function createAffinitySection(reveal: Reveal): AffinitySection {
  const memory = createMemoryView(pick);
  const section = createSection({
    id: "affinity",
    title: "Field affinity",
    style: affinityStyle,
    footer: memory.element,
  });
  let shown: { report: ClassReport; partial: boolean; cursor?: Place } | undefined;
  /** A field that the compiler adds has no name in the source, so the cursor on its class's name stands for it. */
  let pickedHidden: { owner: string; name: string } | undefined;

  function pick(index: number): void {
    const { report, cursor } = shown!;
    const { name, nameSpan } = report.fields[index];
    pickedHidden = nameSpan ? undefined : { owner: report.name, name };
    if (cursor) reveal({ uri: cursor.uri, span: nameSpan ?? report.nameSpan });
    if (pickedHidden) show(shown!, cursor);
  }

  function selectedField(report: ClassReport, cursor: Place | undefined): number | undefined {
    const isPicked = (name: string): boolean => pickedHidden?.owner === report.name && pickedHidden.name === name;
    const index = report.fields.findIndex(
      ({ name, nameSpan }) => cursor && spanHolds(isPicked(name) ? report.nameSpan : nameSpan, cursor.position),
    );
    return index < 0 ? undefined : index;
  }

  function show(view: AffinityView, cursor?: Place): void {
    if ("empty" in view) {
      memory.show(undefined);
      return section.show({ body: view.empty });
    }
    const { report, partial } = view;
    shown = { report, partial, cursor };
    const selected = selectedField(report, cursor);
    memory.show(report, selected);
    const { fields, label, groups, measured } = report;
    if (fields.length === 0) return section.show({ subject: label, body: "Declares no instance fields." });
    section.show({
      subject: label,
      figures: [
        wording.counted(fields.length, "field"),
        groups.length > 0 && wording.counted(groups.length, "group"),
        measured && "measured",
      ]
        .filter(Boolean)
        .join(" · "),
      caveat: partial ? { short: "partial: not all files indexed", full: wording.PARTIAL } : undefined,
      legend: {
        hot: "bigger: hotter",
        predicted: measured === true && "predicted size",
        written: "share of writes",
        together: "thicker: more often together",
        group: groups.length > 0 && "A, B: belong together",
        shared: fields.some(({ sharing }) => isShared(sharing)) && "shared between threads",
        apart: report.apart !== undefined && "threads pull them apart",
        words: report.links.length > 0 && "↔ in another class",
      },
      body: {
        identity: report.name,
        shape: affinityShape(report),
        draw: () => drawAffinity(report),
        marked: selected === undefined ? [] : [fieldId(selected)],
        describe(node) {
          const index = Number(node.data("field"));
          const field = fields[index];
          const use = `${field.name} (${field.type})\n${wording.fieldUse(field, report)}`;
          const tooltip = field.sharing ? `${use}\n${sharingLine(field.sharing)}` : use;
          return { tooltip, pick: () => pick(index) };
        },
      },
    });
  }
  return { ...section, show, setAlone: memory.setOpen };
}
