import type { AffinityView, Place } from "../../../server/src/protocol/messages";
import { spanHolds } from "../../../server/src/protocol/positions";
import * as wording from "../../../server/src/protocol/wording";
import { createSection, type Reveal, type SectionView } from "../section";
import { affinityShape, drawAffinity, fieldId } from "./elements";
import { affinityStyle } from "./style";

export function createAffinitySection(reveal: Reveal): SectionView<AffinityView> {
  const section = createSection({
    id: "affinity",
    title: "Field affinity",
    style: affinityStyle,
    reveal,
    legend: { hot: "bigger: hotter", written: "share of writes", together: "thicker: more often together" },
  });

  function show(view: AffinityView, cursor?: Place): void {
    if ("empty" in view) return section.show({ body: view.empty });
    const { report, partial } = view;
    const { fields, label } = report;
    if (fields.length === 0) return section.show({ subject: label, body: "Declares no instance fields." });
    section.show({
      subject: label,
      figures: wording.counted(fields.length, "field"),
      caveat: partial ? { short: "partial: not all files indexed", full: wording.PARTIAL } : undefined,
      uri: cursor?.uri,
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
          return { span: field.nameSpan ?? report.nameSpan, tooltip };
        },
      },
    });
  }
  return { ...section, show };
}
