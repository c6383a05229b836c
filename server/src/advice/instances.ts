/** Whether a class has many objects at once. What makes an object smaller or flatter pays only then. */
import type { ClassSummary, FieldSummary } from "../predict/summary";
import type { Evidence } from "../protocol/findings";
import { counted } from "../protocol/wording";
import { evidenceAt } from "./evidence";
import { locate } from "./rule";
import type { Subject } from "./subject";

/** Fewer small objects than this stay in a processor's first-level cache. */
const LEAST_RECORDED = 1_000;

interface Holder {
  owner: ClassSummary;
  field: FieldSummary;
}

/** The fields that can hold any number of objects of a class, by its id: arrays, collections and its own links. */
function holdersIn({ classes, world }: Subject): Map<string, Holder[]> {
  return world.program.memo(holdersIn, undefined, () => {
    const holders = new Map<string, Holder[]>();
    for (const owner of classes.values()) {
      for (const field of owner.fields) {
        const held = field.type === owner.name ? [owner.id] : field.elements;
        for (const id of held) holders.set(id, [...(holders.get(id) ?? []), { owner, field }]);
      }
    }
    return holders;
  });
}

/** The evidence that its objects are both kept in numbers and made again and again, or nothing. */
export function manyInstances(subject: Subject, { id, label }: ClassSummary): Evidence[] | undefined {
  const holder = holdersIn(subject).get(id)?.[0];
  if (!holder?.field.nameSpan) return undefined;
  const { owner, field } = holder;
  const verb = field.elements.length > 0 ? "holds" : "links";
  const held = {
    ...locate(owner.file, field.nameSpan!),
    message: `${owner.label}.${field.name} ${verb} many ${label}`,
  };

  const creations = [...subject.world.program.subtypesOf(id)]
    .map((each) => each.id)
    .sort()
    .flatMap((each) => subject.creationsOf(each));
  const repeated = creations
    .filter(({ method, visits }) => visits > 1 || ["method", "lambda"].includes(method.heading.kind))
    .sort((a, b) => b.heat - a.heat)
    .at(0);
  if (!repeated) return undefined;
  const recorded = recordedObjects(subject, id);
  if (recorded !== undefined && recorded < LEAST_RECORDED) return undefined;
  const count = recorded === undefined ? "" : `; the recording saw ${counted(recorded, "object")}`;
  return [held, evidenceAt(repeated, `${repeated.method.heading.label} creates them${count}`)];
}

/** One constructor may call another, so the busiest one is the lower bound. */
function recordedObjects({ world }: Subject, classId: string): number | undefined {
  const counts = world.program
    .methodsOf(classId, "<init>")
    .flatMap(({ profile }) => (profile?.status === "measured" || profile?.status === "edited" ? profile.count : []));
  return world.useProfile && counts.length > 0 ? Math.max(...counts) : undefined;
}
