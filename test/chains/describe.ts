/** Puts each side of a report into words that can be written by hand. No state's number appears in them. */
import { pathLine } from "../../server/src/present/notation";
import type { Access, ClassReport, MethodReport } from "../../server/src/protocol/report";
import { type Analyzed, analyzeSources } from "../../server/tools/support/analyze";

export const PAPER = { model: "paper", depth: 0, fields: "references" } as const;

/** Over all fields, so that a fixture may use an `int`. */
export function analyzeAllFields(sources: string | Record<string, string>): Analyzed {
  return analyzeSources(sources, { ...PAPER, fields: "all" });
}

/** The one method with a name, or with `Class#name`. */
export function methodNamed({ methods }: Pick<Analyzed, "methods">, name: string): MethodReport {
  const found = methods.filter((method) => method.name === name || `${method.class}#${method.name}` === name);
  if (found.length !== 1) throw new Error(`${found.length} of ${methods.map((each) => each.name)} are named ${name}`);
  return found[0];
}

/** A write ends in `=`. */
export const word = ({ field, op }: Access): string => field + (op === "put" ? "=" : "");

export const accessesOf = ({ states }: MethodReport): Access[] => states.flatMap(({ accesses }) => accesses);

export const wordsOf = (method: MethodReport): string => accessesOf(method).map(word).join(" ");

/** A state goes by its accesses. A later one with the same accesses gains a prime. */
function stateNames({ states, entry, exit }: MethodReport): string[] {
  const names: string[] = [];
  states.forEach(({ accesses }, index) => {
    let name = index === entry ? "entry" : index === exit ? "exit" : accesses.map(word).join(" ");
    while (names.includes(name)) name += "'";
    names.push(name);
  });
  return names;
}

export const METHOD_FACETS: Record<string, (method: MethodReport) => string[]> = {
  chain(method) {
    const names = stateNames(method);
    return method.states.flatMap(({ next }, from) => {
      const edges = next.map(({ to, p }) => (next.length > 1 ? `${names[to]} ${p}` : names[to]));
      return from === method.exit ? [] : `${names[from]} → ${edges.join(" | ")}`;
    });
  },
  visits: (method) =>
    stateNames(method)
      .map((name, index) => `${name} ${method.states[index].visits}`)
      .filter((_, index) => method.states[index].accesses.length > 0),
  paths: ({ paths }) => paths.map((path) => pathLine(path).trim()),
  chase: ({ chaseDepth }) => [String(chaseDepth)],
  through: (method) => accessesOf(method).map((access) => `${word(access)} ${access.through}`),
  fields: (method) => accessesOf(method).map((access) => `${access.type} ${access.class}.${word(access)}`),
  predictability: ({ predictability }) => [String(predictability)],
  blame: ({ blame }) => blame.map(({ kind, text, cost }) => `${kind} '${text}' ${cost}`),
  blamed: ({ blame }) => blame.map(({ kind, text }) => `${kind} '${text}'`),
  calls: ({ calls }) => calls.map(({ text, target, gap, p }) => `${target?.label ?? text} ${gap ?? "followed"} ${p}`),
  conditions: ({ conditions }) => conditions.map(({ text, p, reason }) => `'${text}' ${p} ${reason}`),
  unresolved: ({ unknowns }) => unknowns.map(({ name, reason }) => `${name}: ${reason}`),
};

export const CLASS_FACETS: Record<string, (report: ClassReport) => string[]> = {
  hotness: ({ fields }) => fields.map(({ name, hotness }) => `${name} ${hotness}`),
  writes: ({ fields }) => fields.map(({ name, writes }) => `${name} ${writes}`),
  groups: ({ groups }) => groups.map((group) => group.toSorted().join("+")),
  links: ({ links }) =>
    links.map(({ field, otherClass, otherField, weight }) => `${field}+${otherClass}.${otherField} ${weight}`),
  methods: ({ fields }) => fields.map(({ name, methods }) => `${name} ${methods}`),
  affinity: ({ affinity }) => affinity.map(({ a, b, weight }) => `${[a, b].sort().join("+")} ${weight}`),
};
