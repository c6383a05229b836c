import { spanHolds } from "../../../server/src/protocol/positions";
import type { MethodReport, Position } from "../../../server/src/protocol/report";
import { accessId, stateId } from "./elements";

/**
 * The ids of the accesses under the cursor, or else nearest to it on its line, and of their states.
 * One name can be several accesses: `n.count++`, or the copies of a `finally` block.
 */
export function idsAtCursor({ states }: MethodReport, cursor: Position): string[] {
  const onLine = states.flatMap(({ accesses }, state) =>
    accesses.flatMap((access, index) => {
      if (access.line !== cursor.line) return [];
      const distance = spanHolds(access, cursor) ? 0 : Math.abs(access.column - cursor.column);
      return [{ distance, ids: [stateId(state), accessId(state, index)] }];
    }),
  );
  const nearest = Math.min(...onLine.map(({ distance }) => distance));
  return [...new Set(onLine.filter(({ distance }) => distance === nearest).flatMap(({ ids }) => ids))];
}
