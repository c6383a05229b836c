/** What a recording says of the threads that share fields. */
import type { Field } from "../flow/graph";
import type { Recording } from "./recording";

/** What a loaded recording says of fields. Each answer is absent where it can't tell. */
export interface Observed {
  isShared(field: Pick<Field, "class" | "name">): boolean | undefined;
  writes(field: Pick<Field, "class" | "name">): number | undefined;
  /** How often a thread used one of two fields after another thread had written the other. */
  crossings(a: Pick<Field, "class" | "name">, b: Pick<Field, "class" | "name">): number | undefined;
}

export function observedIn({ fields, threads }: Recording): Observed {
  // Only instance fields are watched for the threads that use them.
  const indexes = new Map(
    fields.flatMap((field, index) => (field.kind ? [] : [[`${field.class} ${field.name}`, index] as [string, number]])),
  );
  const indexOf = (field: { class: string; name: string }): number => indexes.get(`${field.class} ${field.name}`) ?? -1;
  const uses = new Map(threads?.uses.map(({ field, use }) => [field, use]));
  const crossings = new Map(threads?.crossings.map(({ written, used, count }) => [`${written} ${used}`, count]));
  return {
    writes: (field) => fields[indexOf(field)]?.writes,
    isShared(field) {
      const index = indexOf(field);
      return fields[index]?.writtenByThreads || (uses.has(index) ? uses.get(index) === "shared" : undefined);
    },
    crossings(first, second) {
      const [a, b] = [indexOf(first), indexOf(second)];
      if (!uses.has(a) || !uses.has(b)) return undefined;
      return (crossings.get(`${a} ${b}`) ?? 0) + (crossings.get(`${b} ${a}`) ?? 0);
    },
  };
}
