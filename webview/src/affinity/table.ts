import { percent } from "../../../server/src/present/notation";
import type { ClassReport } from "../../../server/src/protocol/report";
import { isShared, rivalsOf } from "../../../server/src/present/thread-wording";
import { linkedFields } from "../../../server/src/present/wording";
import type { Table } from "../section/table";
import { fieldId, groupLetter } from "./elements";

const MAX_PARTNERS = 4;

/** The hottest field first. A partner's figure is its share of the class's affinity. */
export function affinityTable(report: ClassReport, pick: (field: number) => void): Table {
  const { fields, affinity, groups } = report;
  const allAccesses = fields.reduce((sum, { hotness }) => sum + hotness, 0) || 1;
  const allPairs = affinity.reduce((sum, { weight }) => sum + weight, 0);
  const rows = [...fields.entries()]
    .sort(([, a], [, b]) => b.hotness - a.hotness)
    .map(([index, { name, hotness, writes, sharing }]) => {
      const group = groups.findIndex((names) => names.includes(name));
      const partners = affinity.flatMap(({ a, b, weight }) =>
        a === name || b === name ? `${a === name ? b : a}\u00a0${percent(weight / allPairs)}` : [],
      );
      return [
        [{ text: name, id: fieldId(index), pick: () => pick(index) }, ...(isShared(sharing) ? ["shared"] : [])],
        [percent(hotness / allAccesses)],
        [hotness > 0 ? percent(writes / hotness) : ""],
        [group < 0 ? "" : groupLetter(group)],
        [
          [
            ...partners.slice(0, MAX_PARTNERS),
            ...(partners.length > MAX_PARTNERS ? [`${partners.length - MAX_PARTNERS} more`] : []),
          ].join(", "),
          linkedFields(report, name)
            .map((link) => `↔\u00a0${link}`)
            .join(", "),
          rivalsOf(report, name)
            .map((rival) => `apart from ${rival}`)
            .join(", "),
        ].filter(Boolean),
      ];
    });
  return { columns: ["Field", "Share", "Writes", "Group", "Used with"], rows };
}
