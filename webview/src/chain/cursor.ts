import { spanHolds } from "../../../server/src/protocol/positions";
import type { Position } from "../../../server/src/protocol/report";
import { gapId, rowId, stateId } from "./elements";
import type { FoldedChain } from "./fold";
import type { Located } from "./sites";

/**
 * The ids of the rows and gaps under the cursor, or else nearest to it on its line, and of their boxes.
 * One name can be several accesses: `n.count++`, or the copies of a `finally` block.
 */
export function idsAtCursor({ states, gaps }: FoldedChain, cursorFile: string, cursor: Position): string[] {
  const candidates: (Located & { ids: string[] })[] = [
    ...states.flatMap(({ rows }, state) =>
      rows.flatMap((row, index) =>
        // A getter's access also stands for the call of the getter.
        [row, ...row.within.filter(({ isInline }) => isInline)].map(({ file, span }) => ({
          file,
          span,
          ids: [stateId(state), rowId(state, index)],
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
