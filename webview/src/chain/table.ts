import { roughly } from "../../../server/src/present/wording";
import type { Entry, Table } from "../section/table";
import { drawnRowId, gapId } from "./elements";
import type { FoldedChain, Gap, Row } from "./fold";
import { gapLabel, oddsLabel, rowLabel } from "./labels";

export function chainTable(
  chain: FoldedChain,
  pickRow: (row: Row) => () => void,
  pickGap: (gap: Gap) => () => void,
): Table {
  const { states, entry, exit, likeliest, gaps } = chain;
  const nameOf = (state: number): string => (state === entry ? "entry" : state === exit ? "exit" : `S${state}`);
  const stepsOf = (state: number): (Entry | string)[] => [
    ...states[state].rows.flatMap((row, index) => [
      ...(row.fenceAbove ? ["(fence)"] : []),
      { text: rowLabel(row), id: drawnRowId(chain, state, index), pick: pickRow(row) },
      ...(row.fenceBelow ? ["(fence)"] : []),
    ]),
    ...gaps.flatMap((gap, index) =>
      gap.after === state
        ? { text: gapLabel(gap.site).replace("\n", " left out: "), id: gapId(index), pick: pickGap(gap) }
        : [],
    ),
  ];
  return {
    columns: ["State", "Steps", "Per call", "Next"],
    rows: states.map(({ visits, next }, state) => [
      [nameOf(state), ...(likeliest.includes(state) && state !== entry && state !== exit ? ["likeliest"] : [])],
      stepsOf(state),
      [`${roughly(visits)}×`],
      [
        next
          .toSorted((a, b) => b.p - a.p)
          .map((edge) => `${nameOf(edge.to)}\u00a0${oddsLabel(edge)}`)
          .join(", "),
      ],
    ]),
  };
}
