/** Picks each class's hot reference fields as OpenJ9's JIT does, from predicted frequencies. */
import { type Field, isFieldAccess } from "../../flow/graph";
import { nodesOf, type World } from "../../predict/calls/targets";
import { addTo } from "../../odds/markov";
import type { Runs } from "../frequency";

export const HOT_FIELDS = 2;
/** Of the frequency of the method's busiest block. */
export const MIN_FREQUENCY = 0.02;

/**
 * The JIT weights a method by the level that it compiles it at. Here it gets the weight that is nearest to how busy it
 * is, next to the busiest method that touches the class. Below the last level, it is taken to stay interpreted.
 */
const LEVELS = [
  { from: 10 ** -0.5, weight: 100 },
  { from: 10 ** -1.5, weight: 10 },
  { from: 1e-4, weight: 1 },
];

interface Mark {
  name: string;
  frequency: number;
  /** How often the method's busiest block runs. */
  heat: number;
}

/** By class id: the names, hottest first. */
export function hotFields(world: World, runs: Runs): Map<string, string[]> {
  const marks = new Map<string, Mark[]>();
  for (const [method, times] of runs) {
    const busiest = new Map<Field, number>();
    let top = 0;
    for (const { events, visits } of nodesOf(world, method)) {
      top = Math.max(top, visits);
      for (const index of events) {
        const event = method.events[index];
        if (isFieldAccess(event) && event.field.isReference)
          busiest.set(event.field, Math.max(visits, busiest.get(event.field) ?? 0));
      }
    }
    for (const [{ classId, name }, visits] of busiest) {
      if (visits < MIN_FREQUENCY * top) continue;
      if (!marks.has(classId)) marks.set(classId, []);
      marks.get(classId)!.push({ name, frequency: visits / top, heat: times * top });
    }
  }
  return new Map([...marks].map(([classId, each]) => [classId, hottestOf(each)]));
}

function hottestOf(marks: Mark[]): string[] {
  const most = marks.reduce((top, { heat }) => Math.max(top, heat), 0);
  const scores = new Map<string, number>();
  for (const { name, frequency, heat } of marks) {
    const level = LEVELS.find(({ from }) => heat >= from * most);
    if (level) addTo(scores, name, level.weight * frequency);
  }
  return [...scores]
    .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))
    .slice(0, HOT_FIELDS)
    .map(([name]) => name);
}
