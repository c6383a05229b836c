/** The tree of objects that OpenJ9's dynamic breadth-first collector copies together, and how well it serves the code. */
import { populationOf } from "../../predict/calls/dispatch";
import type { Program } from "../../index/program";
import type { World } from "../../predict/calls/targets";
import { fieldKey } from "../../index/summary";
import type { CopyNode, CopyOrder } from "../../protocol/memory";
import type { ClassShape, ShapeField } from "../../protocol/shape";
import type { Runs } from "../frequency";
import { countHops, type Hop } from "./hops";
import { hotFields } from "./hot-fields";

export const COPY_DEPTH = 3;

export interface Copying {
  /** Hottest first. */
  hotFields: string[];
  copyOrder: CopyOrder;
}

/** By class id, for the classes in the sources that have a hot field. */
export function copyOrders(world: World, runs: Runs): Map<string, Copying> {
  const { program } = world;
  const hot = hotFields(world, runs);
  const hops = countHops(world, runs);
  const readsByClass = new Map<string, Map<Hop, number>>();
  for (const hop of hops.values()) {
    const { classId } = hop.field;
    readsByClass.set(classId, (readsByClass.get(classId) ?? new Map<Hop, number>()).set(hop, hop.reads));
  }

  function copyOrderOf(root: ClassShape): CopyOrder {
    const nodes: CopyNode[] = [];
    let all = 0;
    /** `chases` are those that start at one object of the tree. */
    const targetsOf = (shape: ClassShape | undefined, chases: Map<Hop, number>, depth: number): CopyNode[] => {
      for (const times of chases.values()) all += times;
      if (!shape || depth === COPY_DEPTH) return [];
      return (hot.get(shape.id) ?? []).flatMap((name) => {
        const field = shape.fields.find((each) => each.name === name);
        if (!field) return [];
        const key = fieldKey({ classId: shape.id, name });
        const hop = hops.get(key);
        const times = (hop && chases.get(hop)) ?? 0;
        const target = shapeOf(program, likelyClass(program, shape.id, field));
        const children = targetsOf(target, onwardFrom(hop, times), depth + 1);
        const node = { field: name, class: target?.name ?? field.type, share: times, children };
        nodes.push(node);
        return [node];
      });
    };
    const tree = targetsOf(root, readsByClass.get(root.id) ?? new Map<Hop, number>(), 0);
    for (const node of nodes) node.share /= all || 1;
    return {
      tree,
      chasesInside: Math.min(
        1,
        nodes.reduce((sum, { share }) => sum + share, 0),
      ),
    };
  }

  const orders = new Map<string, Copying>();
  for (const [classId, names] of hot) {
    const shape = shapeOf(program, classId);
    if (shape) orders.set(classId, { hotFields: names, copyOrder: copyOrderOf(shape) });
  }
  return orders;
}

/** To read one field of an object again and again is still one chase. */
function onwardFrom(hop: Hop | undefined, times: number): Map<Hop, number> {
  const onward = hop && times > 0 ? [...hop.onward] : [];
  return new Map(onward.map(([next, reads]) => [next, times * Math.min(1, reads / hop!.reads)]));
}

function shapeOf(program: Program, classId: string | undefined): ClassShape | undefined {
  const own = classId === undefined ? undefined : program.classById(classId);
  return own && program.summaryOf(own.file)!.shapes.get(own.id);
}

/** The one class that is ever stored in a field, or else the one that most objects of its type have. */
function likelyClass(program: Program, classId: string, { name, typeId }: ShapeField): string | undefined {
  const stored = program.classesStoredIn({ classId, name });
  if (stored?.length === 1) return stored[0];
  if (typeId === undefined || !program.classById(typeId)) return undefined;
  const population = populationOf(program, typeId) ?? [];
  const total = population.reduce((sum, { weight }) => sum + weight, 0);
  const commonest = population.find(({ weight, receiver }) => weight > total / 2 && !receiver?.lambda);
  return commonest?.receiver?.id ?? typeId;
}
