import type { AffinityView, Place } from "../../../server/src/protocol/messages";
import { spanHolds } from "../../../server/src/protocol/positions";
import * as wording from "../../../server/src/protocol/wording";
import { createSection, type Reveal, type SectionView } from "../section";
import { affinityShape, drawAffinity, fieldId } from "./elements";
import { affinityStyle } from "./style";

export function createAffinitySection(reveal: Reveal): SectionView<AffinityView> {
  const section = createSection({ id: "affinity", title: "Field affinity", style: affinityStyle });

  function show(view: AffinityView, cursor?: Place): void {
    if ("empty" in view) return section.show({ body: view.empty });
    const { report, partial } = view;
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
        words: report.links.length > 0 && "↔ in another class",
      },
      body: {
        identity: report.name,
        shape: affinityShape(report),
        draw: () => drawAffinity(report),
        marked: fields.flatMap(({ nameSpan }, index) =>
          cursor && spanHolds(nameSpan, cursor.position) ? [fieldId(index)] : [],
        ),
        describe(node) {
          const field = fields[Number(node.data("field"))];
          const tooltip = `${field.name} (${field.type})\n${wording.fieldUse(field, report)}`;
          return {
            tooltip,
            pick: cursor && (() => reveal({ uri: cursor.uri, span: field.nameSpan ?? report.nameSpan })),
          };
        },
      },
    });
  }
  return { ...section, show };
}
