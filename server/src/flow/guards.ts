/** Notes which values a test compares, and which calls are given the same ones. */
import type { Condition, Value } from "../resolve/resolved";
import type { CallEvent, Origin, Test, Tested } from "./graph";
import type { Lowering } from "./lowering";

/** Its origins are filled in once the method is whole. */
export interface Evaluated {
  origins: Origin[];
  version: number | undefined;
}

/** Right after the value has been lowered. */
export function versionOf({ origins }: Lowering, value: Value): number | undefined {
  const place = value.kind === "assign" && value.reads === 0 ? value.target : value;
  return place.kind === "local" ? origins.versionOf(place.local) : undefined;
}

function testedOf({ origins, version }: Evaluated): Tested | undefined {
  if (origins.length === 1 && origins[0] !== "other") return origins[0];
  return version === undefined ? undefined : { version };
}

export function noteGuard(
  flow: Lowering,
  test: Test,
  { classId }: Condition & { kind: "test" },
  operands: Evaluated[],
): void {
  flow.whenWhole.push(() => {
    const [left, right] = operands.map(testedOf);
    const { operator } = test;
    if (left === undefined) return;
    if (operator === "instanceof") test.guard = classId ? { operator, left, classId } : undefined;
    else if (operator === "true") test.guard = { operator: "==", left, right: { constant: true } };
    else if (right !== undefined) test.guard = { operator, left, right };
    for (const each of test.guard ? [left, right] : [])
      if (typeof each === "object" && "version" in each) flow.testedVersions.add(each.version);
  });
}

/** Guards that come before the call in the text have been noted by then, and only those can hold at it. */
export function noteVersions(flow: Lowering, call: CallEvent, versions: (number | undefined)[]): void {
  if (versions.every((version) => version === undefined)) return;
  flow.whenWhole.push(() => {
    const tested = versions.map((version) =>
      version !== undefined && flow.testedVersions.has(version) ? version : null,
    );
    if (tested.some((version) => version !== null)) call.versions = tested;
  });
}
