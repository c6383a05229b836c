/** Sentences on threads that hovers, the panel and the terminal share. */
import type { ClassReport } from "../protocol/report";
import type { ThreadAccess, Sharing } from "../protocol/threads";
import { listed } from "./wording";

/** A recording has the last word. */
export function isShared(sharing: Sharing | undefined): boolean {
  return sharing !== undefined && (sharing.recorded ?? sharing.likely);
}

export function rivalsOf({ apart = [] }: ClassReport, name: string): string[] {
  return apart.flatMap(({ a, b }) => (a === name ? b : b === name ? a : []));
}

function accessorName({ method, thread }: ThreadAccess): string {
  if (!thread) return method;
  return method.startsWith("lambda in ") ? thread : `${method} in ${thread}`;
}

export function sharingLine(sharing: Sharing): string {
  const { evidence, writers, readers, lock, recorded } = sharing;
  if (evidence === "recording") return "Shared between threads in the recording.";
  const means = {
    threads: lock && `with writes under the lock of ${lock}`,
    volatile: "as a volatile",
    handle: "through a handle",
    lock: lock ? `under the lock of ${lock}` : "under a lock",
  }[evidence];
  const shared = recorded || evidence === "threads" ? "Shared between threads" : "Likely shared between threads";
  const verdict = isShared(sharing) ? shared : "Other threads could reach it";
  const by = (verb: string, accesses: ThreadAccess[]): string[] =>
    accesses.length > 0 ? [`${verb} by ${listed(accesses.map(accessorName))}`] : [];
  const others = readers.filter((reader) => !writers.some((writer) => accessorName(writer) === accessorName(reader)));
  const users = [...by("written", writers), ...by("read", others)].join("; ");
  const seen = recorded === undefined ? "" : ` The recording ${recorded ? "confirms it" : "shows no sharing"}.`;
  return `${[verdict, means].filter(Boolean).join(", ")}: ${users}.${seen}`;
}
