/** Accesses that another thread could see out of order, and the fewest fields that `volatile` must be added to. */
import { group } from "d3-array";
import type { Cycle } from "../../concurrency/cycles";
import { fewest } from "../../concurrency/fewest";
import { whoMakes } from "../../concurrency/thread-accesses";
import { type Use, type Variable } from "../../concurrency/trace";
import type { Evidence, Location } from "../../protocol/findings";
import { listed } from "../../present/wording";
import { evidenceAt } from "../evidence";
import { describeEarly, evidenceOnChange, publishLast } from "../published-early";
import { type Advice, locate, type Rule } from "../rule";
import type { RuleContext } from "../context";

/** A wrong result outranks any gain in speed. */
const BENEFIT = 100;
/** A field in several cycles is reported with the one that tells most. */
const KINDS: Cycle["kind"][] = ["mutual-flags", "double-check", "publication", "stale-loop"];

export const unorderedAccess: Rule = {
  name: "unordered-access",
  find(context) {
    const { cycles } = context.threads;
    const needsVolatile = new Set(cycles.flatMap(({ remedies }) => remedies.flat()));
    const early = group(
      cycles.filter(({ remedies }) => remedies.length === 0),
      ({ first }) => first[0].variable,
    );
    // What only may be a late change is no finding, but `volatile` alone is then no sure remedy.
    for (const [variable, own] of early)
      if (!needsVolatile.has(variable) && own.every(({ change }) => change?.isPossible)) early.delete(variable);
    return [
      ...[...early.values()].map((own) => adviceOnEarly(context, own)),
      ...missingVolatiles(context, new Set(early.keys())),
    ];
  },
};

/** It stands on the field, or on the store if that field can't be changed or only holds a container. */
function adviceOnEarly(context: RuleContext, cycles: Cycle[]): Advice {
  const cycle = cycles.find(({ change }) => !change?.isPossible) ?? cycles[0];
  const [write] = cycle.first;
  const declaration = cycle.publication?.kind === "container" ? undefined : declarationOf(context, write.variable);
  return {
    ...(declaration ?? locate(write.method.heading.file, write)),
    class: declaration ? write.variable.class : write.method.heading.class,
    message: describe(cycle),
    evidence: stepsOf(cycle),
    benefit: BENEFIT,
    remedy: declaration && publishLast(cycles, declaration),
  };
}

/** The fields in `reported` have a finding already, which asks for `volatile` too. */
function missingVolatiles(context: RuleContext, reported: ReadonlySet<Variable>): Advice[] {
  const isOwn = (variable: Variable): boolean => declarationOf(context, variable) !== undefined;
  const openWays = ({ remedies }: Cycle): Variable[][] =>
    remedies.filter((way) => way.every(isOwn)).map((way) => way.filter((variable) => !reported.has(variable)));
  const cycles = context.threads.cycles
    .map((cycle) => ({ ...cycle, remedies: openWays(cycle) }))
    .filter(({ remedies }) => remedies.length > 0 && remedies.every((way) => way.length > 0))
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  const unreported = fewest(cycles.map(({ remedies }) => remedies));
  // The first way of a cycle is its own flag, which is what its message speaks of.
  const tellsItself = (cycle: Cycle): boolean => cycle.remedies[0].every((variable) => unreported.has(variable));
  return [...cycles.filter(tellsItself), ...cycles].flatMap((cycle) => {
    const way = cycle.remedies.find((each) => each.every((variable) => unreported.has(variable)));
    const fields = way ?? (cycle.remedies.length === 1 ? cycle.remedies[0].filter((each) => unreported.has(each)) : []);
    for (const variable of fields) unreported.delete(variable);
    return adviceOn(context, cycle, fields);
  });
}

function declarationOf({ classes }: RuleContext, { classId, name, isStatic }: Variable): Location | undefined {
  const owner = classes.get(classId);
  const span = owner?.[isStatic ? "staticFields" : "fields"].find((field) => field.name === name)?.nameSpan;
  return span && locate(owner.file, span);
}

/** A fix stays in one file, so each file has its own finding. */
function adviceOn(context: RuleContext, cycle: Cycle, fields: Variable[]): Advice[] {
  const byFile = group(fields, (variable) => declarationOf(context, variable)!.file);
  return [...byFile.values()].map((own) => {
    const names = own.map((variable) => declarationOf(context, variable)!);
    return {
      ...names[0],
      class: own[0].class,
      message: `${describe(cycle)} Make ${listed(fields.map(({ name }) => name))} volatile.`,
      evidence: stepsOf(cycle),
      benefit: BENEFIT,
      remedy: { kind: "add-volatile", names },
    };
  });
}

function describe(cycle: Cycle): string {
  const { kind, first, second } = cycle;
  const [writer, reader] = [whoMakes(first.at(-1)!, true), whoMakes(second[0])];
  const [early, late] = [first[0].variable.name, first.at(-1)!.variable.name];
  switch (kind) {
    case "publication":
      return `${writer} writes ${early} and then ${late}, but ${reader} can see the new ${late} and the old ${early}.`;
    case "mutual-flags":
      return `${writer} sets ${early} and tests ${late}, and ${reader} does the reverse. Each can miss the other's write.`;
    case "stale-loop":
      return `${writer} writes ${late}, but the loop of ${reader} may read it only once, and so never end.`;
    case "early-write":
      return describeEarly(cycle);
    case "double-check": {
      const missed = first.length > 1 ? `${early} is written` : "its object is complete";
      return `Double-checked locking: ${second[0].method.heading.label} tests ${late} with no lock, and can see it set before ${missed}.`;
    }
  }
}

/** The cycle, in order. */
function stepsOf(cycle: Cycle): Evidence[] {
  const steps = (uses: Use[], thread: string): Evidence[] =>
    uses.map((use, index) => {
      const action = `${use.isWrite ? "writes" : "reads"} ${use.variable.name}`;
      return evidenceAt(
        { method: use.method, event: use },
        `${thread} ${index > 0 ? "then " : ""}${action}, in ${use.method.heading.label}`,
      );
    });
  return [...steps(cycle.first, "One thread"), ...evidenceOnChange(cycle), ...steps(cycle.second, "Another thread")];
}
