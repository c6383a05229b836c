/** Finds classes, methods and fields by name, best match first. */
import { ascending } from "d3-array";
import type { ClassEntry, MethodEntry } from "../../../server/src/protocol/pages";

export interface Match {
  owner: ClassEntry;
  method?: MethodEntry;
  field?: string;
  label: string;
}

interface Candidate extends Match {
  /** Its last name, as it is written. */
  name: string;
  /** In full, with a dot before each part. */
  path: string;
  /** A method's, in their brackets. */
  parameters: string;
}

/** `Map$Entry`, `Map.Entry`, `Map#get` and `Map::get` are all written with a dot. */
const normal = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[$#/]|::/g, ".")
    .replace(/,\s*/g, ",");

function candidatesOf(owner: ClassEntry): Candidate[] {
  const path = normal(`.${owner.name}`);
  const name = owner.label.slice(owner.label.lastIndexOf(".") + 1);
  const member = (own: string): Pick<Candidate, "owner" | "name" | "path"> => ({
    owner,
    name: own,
    path: `${path}.${normal(own)}`,
  });
  return [
    { owner, label: owner.label, name, path, parameters: "" },
    ...owner.methods.map((method) => ({
      ...member(method.name === "<init>" ? name : method.name),
      ...{ method, label: method.label, parameters: normal(/\(.*\)$/.exec(method.label)?.[0] ?? "") },
    })),
    ...owner.fields.map((field) => ({ ...member(field), field, label: `${owner.label}.${field}`, parameters: "" })),
  ];
}

/** From 0, for a whole name, to 4, for words that are anywhere in it. */
function rankOf({ name, path, parameters }: Candidate, words: string[]): number | undefined {
  const whole = path + parameters;
  if (!words.every((word) => whole.includes(word))) return undefined;
  const last = words.at(-1)!;
  if (path.endsWith(`.${last}`) || whole.endsWith(`.${last}`)) return 0;
  const nameStart = path.length - name.length;
  const at = path.lastIndexOf(last);
  if (at < 0 || at + last.length <= nameStart) return at < 0 ? 4 : 3;
  return at <= nameStart ? 1 : 2;
}

export function createSearch(classes: ClassEntry[]): (query: string) => Match[] {
  let candidates: Candidate[] | undefined;
  return (query) => {
    const words = normal(query).split(/\s+/).filter(Boolean);
    if (words.length === 0) return [];
    candidates ??= classes.flatMap(candidatesOf);
    const ranked = candidates.flatMap((candidate) => {
      const rank = rankOf(candidate, words);
      if (rank === undefined) return [];
      const { name, method, field } = candidate;
      const hasOtherCase = rank === 0 && query !== query.toLowerCase() && !query.includes(name);
      return { candidate, order: 8 * rank + 4 * Number(hasOtherCase) + (method ? 1 : field ? 2 : 0) };
    });
    return ranked
      .sort((a, b) => a.order - b.order || ascending(a.candidate.path.length, b.candidate.path.length))
      .map(({ candidate }) => candidate);
  };
}
