/** Opens the objects of a recording. */
import { decodeHeap } from "../heaps/section";
import { RecordingError, withHeapSections } from "../recordings/read";
import { decodeWindow } from "./section";
import type { RecordedObjects } from "./window";

export function hasObjects(file: string): boolean {
  return withHeapSections(file, ({ objects }) => objects !== undefined);
}

export function noObjects(file: string): RecordingError {
  return new RecordingError(`${file} has no objects to replay. Record with: oopredict record --objects -- COMMAND`);
}

export function readObjects(file: string): RecordedObjects {
  return withHeapSections(file, ({ heap, objects }) => {
    if (!objects) throw noObjects(file);
    if (!heap) throw new Error("its heap is gone");
    const graph = decodeHeap(heap);
    return { graph, window: decodeWindow(objects, graph) };
  });
}
