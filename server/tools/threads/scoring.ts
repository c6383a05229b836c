/** Compares the fields that are called shared with those that a recording saw shared. */
import type { ClassSharing } from "../../src/concurrency/report";
import type { Program } from "../../src/index/program";
import type { Sharing } from "../../src/protocol/threads";
import type { Recording } from "../../src/profile/recording";

export interface Verdict {
  field: string;
  predicted: Sharing | undefined;
  wasShared: boolean;
}

/** One for each field of the sources that ran, if only to be read or initialised. */
export function verdicts(program: Program, sharing: Map<string, ClassSharing>, recording: Recording): Verdict[] {
  const uses = new Map(recording.threads!.uses.map(({ field, use }) => [field, use]));
  return recording.fields.flatMap(({ class: owner, name, kind, reads, writes }, index) => {
    const [declarer] = program.classesNamed(owner);
    if (!declarer || kind || (reads + writes === 0 && !uses.has(index))) return [];
    const predicted = sharing.get(declarer.id)?.fields.get(name);
    return { field: `${owner}.${name}`, predicted, wasShared: uses.get(index) === "shared" };
  });
}
