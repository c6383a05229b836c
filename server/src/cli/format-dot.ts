/** One Graphviz graph, with a cluster for each chain and each affinity graph. */
import { affinityCluster, chainCluster, DOT_END, DOT_START } from "../present/dot";
import { type BatchResult, methodsOf } from "../service/batch";
import type { Selection } from "./select";

export function* formatDot(result: BatchResult, selection: Selection): Generator<string> {
  const isOneMethod = selection.method !== undefined;
  yield DOT_START;
  let count = 0;
  for (const method of methodsOf(result))
    if (isOneMethod || method.states.length > 2) yield chainCluster(method, `m${count++}`);
  for (const each of isOneMethod ? [] : result.classes) {
    if (each.fields.some(({ hotness }) => hotness > 0)) yield affinityCluster(each, `c${count++}`);
  }
  yield DOT_END;
}
