/** Which nodes of a chain the cursor, a selected field or a search is on. */
import { spanHolds } from "../../../server/src/protocol/positions";
import type { Access, Call, MethodReport, Position } from "../../../server/src/protocol/report";
import { drawnRowId, gapId, stateId } from "./elements";
import type { FoldedChain, Row } from "./fold";
import type { Located } from "./sites";

/**
 * The ids of the rows and gaps under the cursor, or else nearest to it on its line, and of their boxes.
 * One name can be several accesses: `n.count++`, or the copies of a `finally` block.
 */
export function idsAtCursor(chain: FoldedChain, cursorFile: string, cursor: Position): string[] {
  const { states, gaps } = chain;
  const candidates: (Located & { ids: string[] })[] = [
    ...states.flatMap(({ rows }, state) =>
      rows.flatMap((row, index) =>
        // A getter's access also stands for the call of the getter.
        [row, ...row.within.filter(({ isInline }) => isInline)].map(({ file, span }) => ({
          file,
          span,
          ids: [stateId(state), drawnRowId(chain, state, index)],
        })),
      ),
    ),
    ...gaps.map(({ site: { file, span } }, index) => ({ file, span, ids: [gapId(index)] })),
  ];
  const onLine = candidates
    .filter(({ file, span }) => file === cursorFile && span.line === cursor.line)
    .map(({ span, ids }) => ({ ids, distance: spanHolds(span, cursor) ? 0 : Math.abs(span.column - cursor.column) }));
  const nearest = Math.min(...onLine.map(({ distance }) => distance));
  return [...new Set(onLine.filter(({ distance }) => distance === nearest).flatMap(({ ids }) => ids))];
}

/** The rows and gaps of the wanted accesses and calls. A folded call stands for all that is in it. */
export function idsOf(
  chain: FoldedChain,
  { states, calls }: MethodReport,
  isWanted: (access: Access) => boolean,
  isWantedCall: (call: Call) => boolean = () => false,
): string[] {
  const around = new Set<Call>();
  const addWithCallers = (index: number | undefined): void => {
    for (; index !== undefined && !around.has(calls[index]); index = calls[index].parent) around.add(calls[index]);
  };
  for (const { accesses } of states) for (const access of accesses.filter(isWanted)) addWithCallers(access.call);
  calls.forEach((call, index) => isWantedCall(call) && addWithCallers(index));
  const holds = (row: Row): boolean =>
    row.kind === "access"
      ? isWanted(row.access) || row.within.some((site) => site.isInline && site.calls.some(isWantedCall))
      : row.site.calls.some(row.kind === "folded" ? (call) => around.has(call) : isWantedCall);
  const rows = chain.states.flatMap(({ rows }, state) =>
    rows.flatMap((row, index) => (holds(row) ? drawnRowId(chain, state, index) : [])),
  );
  const gaps = chain.gaps.flatMap(({ site }, index) => (site.calls.some(isWantedCall) ? gapId(index) : []));
  return [...new Set([...rows, ...gaps])];
}
