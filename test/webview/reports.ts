/** Small reports for the panel's tests. */
import type { Call, ClassReport, MethodReport } from "../../server/src/protocol/report";

export const measure = (text: string): number => 7 * text.length;

/**
 * Each state is its fields (`size=` is a write, `size@1` is in call 1) and its edges. State 0 is the entry and the last is the exit.
 * State n is on line n, with its accesses ten columns apart.
 */
export function methodOf(
  states: [string, Record<number, number>][],
  likeliest: number[] = [],
  calls: Call[] = [],
): MethodReport {
  return {
    file: "A.java",
    calls,
    entry: 0,
    exit: states.length - 1,
    paths: [{ p: 1, text: "", states: likeliest }],
    states: states.map(([fields, next], line) => ({
      visits: 1,
      next: Object.entries(next).map(([to, p]) => ({ to: Number(to), p })),
      accesses: (fields.match(/\S+/g) ?? []).map((field, index) => ({
        op: field.includes("=") ? "put" : "get",
        class: "Node",
        field: field.replace(/[=@].*/, ""),
        call: field.includes("@") ? Number(field.split("@")[1]) : undefined,
        through: "this",
        line,
        column: 10 * (index + 1),
        length: 4,
      })),
    })),
  } as MethodReport;
}

/** A call on line 50 of its caller, to a method in the file `<name>.java`. */
export function callOf(name: string, more: Partial<Call> = {}): Call {
  const target = { label: `B.${name}()`, file: `${name}.java`, line: 1, column: 1, length: 4 };
  return { text: `${name}(…)`, line: 50, column: 10, length: 4, p: 1, target, ...more };
}

export function classOf(hotness: Record<string, number>, pairs: [string, string, number][]): ClassReport {
  return {
    fields: Object.entries(hotness).map(([name, heat]) => ({ name, hotness: heat, writes: heat / 4 })),
    affinity: pairs.map(([a, b, weight]) => ({ a, b, weight })).sort((x, y) => y.weight - x.weight),
    groups: [],
    links: [],
  } as ClassReport;
}

/** The pairs of rectangles that overlap. */
export function overlaps(boxes: { id: string; x: number; y: number; width: number; height: number }[]): string[] {
  return boxes.flatMap((a, index) =>
    boxes
      .slice(index + 1)
      .filter((b) => 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height)
      .map((b) => `${a.id} and ${b.id}`),
  );
}
