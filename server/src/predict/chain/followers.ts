import type { Access, Followers, Position, State } from "../../protocol/report";
import { stepKey } from "./predictability";

/** What follows the access at a position, over all the copies of it that a chain has. */
export function followersAt(states: State[], { line, column }: Position): Omit<Followers, "method"> | undefined {
  const isThere = (access: Access): boolean =>
    access.call === undefined &&
    access.line === line &&
    access.column <= column &&
    column < access.column + access.length;
  const steps = new Map<string, Followers["next"][number]>();
  let access: Access | undefined;
  let total = 0;
  for (const { accesses, next, visits } of states) {
    accesses.forEach((each, index) => {
      // One name can stand for a hop through `this$0`, a read and a write. What comes after the last is wanted.
      const after = accesses[index + 1] as Access | undefined;
      if (!isThere(each) || (after && isThere(after))) return;
      access = each;
      total += visits;
      for (const step of after
        ? [{ access: after, p: 1 }]
        : next.map(({ to, p }) => ({ access: states[to].accesses[0], p }))) {
        const key = stepKey(step.access);
        steps.set(key, {
          access: steps.get(key)?.access ?? step.access,
          p: (steps.get(key)?.p ?? 0) + visits * step.p,
        });
      }
    });
  }
  const next = [...steps.values()].map((step) => ({ ...step, p: step.p / total })).sort((a, b) => b.p - a.p);
  return access && { access, next };
}
