/** What stands in the way of changing a field or a class without changing behaviour, as far as summaries tell. */
import { isAccess } from "../flow/graph";
import type { ClassSummary, FieldSummary, MethodSummary } from "../index/summary";
import { plainName } from "../jdk/classes";
import type { Location } from "../protocol/findings";
import type { RuleContext, Use } from "./context";
import { type Advice, type FieldSites, locate, type Remedy } from "./rule";
import type { ValueUse } from "./value-uses";

/** A sentence without its full stop, or nothing where the way is clear. */
export type Obstacle = string | false | undefined;

/** The remedy, unless one of the obstacles stands. */
export function unless(obstacles: Obstacle[], remedy: Remedy): Pick<Advice, "remedy" | "obstacle"> {
  const obstacle = obstacles.find(Boolean);
  return obstacle ? { obstacle: `${obstacle}.` } : { remedy };
}

export function sitesOf(
  context: RuleContext,
  { id, name: className }: ClassSummary,
  { name }: FieldSummary,
): FieldSites {
  const packageOf = (binaryName: string): string => binaryName.slice(0, binaryName.lastIndexOf(".") + 1);
  const placesOf = (uses: Use[]): Location[] => uses.map(({ method, event }) => locate(method.heading.file, event));
  const own = context.usesOf({ classId: id, name });
  const others = context
    .usesOfName(name)
    .filter(
      ({ method, event }) => event.field.classId !== id && packageOf(method.heading.class) === packageOf(className),
    );
  return {
    reads: placesOf(own.filter(({ event }) => event.kind === "get")),
    writes: placesOf(own.filter(({ event }) => event.kind === "put")),
    namesakes: placesOf(others),
  };
}

/** The class, or a subclass of it. */
export function mayBe({ world: { program } }: RuleContext, { id }: ClassSummary, type: string): boolean {
  return [...program.subtypesOf(id)].some(({ ancestors }) => ancestors.some((each) => plainName(each) === type));
}

/** For a change to which fields a class has, or to what they hold. */
export function formObstacle(context: RuleContext, owner: ClassSummary): Obstacle {
  if (mayBe(context, owner, "java.io.Serializable"))
    return `${owner.label} is serialisable, and its serial form would change`;
  return owner.lacksSupertype && `A supertype of ${owner.label} was not found, so it may be serialisable`;
}

export function cloneObstacle(context: RuleContext, owner: ClassSummary, { name }: FieldSummary): Obstacle {
  return mayBe(context, owner, "java.lang.Cloneable") && `A clone of ${owner.label} shares ${name} with the original`;
}

/** By name, a method that may use a field in a way that its summary doesn't show. */
function unresolvedUses(context: RuleContext): Map<string, MethodSummary> {
  return context.memo(
    unresolvedUses,
    undefined,
    () => new Map(context.methods.flatMap((method) => method.unknowns.map(({ name }) => [name, method] as const))),
  );
}

/** For a change that must reach every use of a field. */
export function unseenUseObstacle(context: RuleContext, owner: ClassSummary, field: FieldSummary): Obstacle {
  if (field.isExported) return `Code outside these sources can use ${field.name}`;
  const own = context.world.program.summaryOf(owner.file)!.methods;
  const unsure = unresolvedUses(context).get(field.name) ?? own.find(({ failed }) => failed);
  return unsure && `${unsure.heading.label} could not be analysed in full, and may use ${field.name}`;
}

export function escapeObstacle({ name }: FieldSummary, [escape]: ValueUse[]): Obstacle {
  const verbs: Partial<Record<ValueUse["how"], string>> = { returned: "returns", stored: "stores" };
  const verb = escape && (verbs[escape.how] ?? "passes on");
  return escape && `${escape.method.heading.label} ${verb} ${name}, so other code may depend on the very object`;
}

/** A supertype is initialised first. If that runs code, it can meet the class before a new constant of it is set. */
export function constantObstacle(context: RuleContext, owner: ClassSummary): Obstacle {
  const { program } = context.world;
  const runsCode = ({ events }: MethodSummary): boolean =>
    events.some((event) => !isAccess(event) && !event.callee?.inLibrary);
  const early = context
    .ancestorsOf(owner.id)
    .find(({ id }) => id !== owner.id && program.methodsOf(id, "<clinit>").some(runsCode));
  return early && `The static initialiser of ${early.label} may create an object before a new constant is set`;
}
