/** What class reports say of threads. */
import type { Program } from "../index/program";
import type { Apart, Sharing } from "../protocol/threads";
import type { Threads } from "./threads";
import type { Observed } from "../profile/observed";

export interface ClassSharing {
  fields: Map<string, Sharing>;
  apart: Apart[];
}

/** By class id. Most classes have nothing to do with threads, and are left out. */
export function classSharing(
  program: Program,
  threads: Threads,
  observed: Observed | undefined,
): Map<string, ClassSharing> {
  const all = new Map<string, ClassSharing>();
  for (const { id: classId, name: owner, fields } of program
    .files()
    .flatMap((file) => program.summaryOf(file)!.classes)) {
    const own: ClassSharing = { fields: new Map(), apart: [] };
    for (const { name } of fields) {
      const [predicted, recorded] = [threads.sharingOf({ classId, name }), observed?.isShared({ class: owner, name })];
      if (predicted) own.fields.set(name, { ...predicted, recorded });
      else if (recorded)
        own.fields.set(name, { evidence: "recording", likely: true, writers: [], readers: [], recorded });
    }
    const rivals = fields.map(({ name }) => ({ classId, name })).filter((field) => threads.hasRivals(field));
    rivals.forEach((a, index) => {
      for (const b of rivals.slice(index + 1)) if (threads.pullApart(a, b)) own.apart.push({ a: a.name, b: b.name });
    });
    if (own.fields.size > 0 || own.apart.length > 0) all.set(classId, own);
  }
  return all;
}
