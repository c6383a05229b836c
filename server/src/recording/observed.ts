/** What a recording says of the threads that share fields. */
import type { Observed } from "../locality/threads/threads";
import type { Recording } from "./recording";

export function observedIn({ fields, threads }: Recording): Observed {
  const indexes = new Map(fields.map((field, index) => [`${field.class} ${field.name}`, index]));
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
