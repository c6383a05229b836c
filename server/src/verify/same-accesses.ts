/** Tells whether a method's source still has the accesses of the code that ran. */
import type { MethodReport } from "../protocol/report";
import type { RecordedEvent, RecordedField, RecordedMethod, Recording } from "../profile/recording";
import { accessKey, isRecorded, isTraced, recordedKey, type ScoredFields } from "./steps";

/** Which of these fields javac keeps, and where it reads them, depends on its version. */
const COMPILER_FIELD = /^(this|val)\$/;

/** Before Java 15, an enum's initialiser also reads each of its constants, to fill `$VALUES`. */
function isOwnConstant({ kind, class: owner, type }: RecordedField, method: RecordedMethod): boolean {
  return method.name === "<clinit>" && kind === "static" && owner === method.class && type === owner;
}

/** As step keys. */
export interface ChangedAccesses {
  added: string[];
  removed: string[];
}

/** The method must have been analysed at depth 0. */
export function changedAccessesIn(
  { fields, methods }: Recording,
  scored: ScoredFields,
): (method: MethodReport, recorded: RecordedMethod) => ChangedAccesses {
  // Before Java 11, the private fields of a nested or outer class are reached through these.
  const accessors = new Map(
    methods
      .filter(({ generated, name }) => generated && name.startsWith("access$"))
      .map((accessor) => [`${accessor.class}.${accessor.name}`, accessor.events]),
  );
  const throughAccessors = (event: RecordedEvent): RecordedEvent[] =>
    event.kind === "call" ? (accessors.get(`${event.class}.${event.name}`) ?? []) : [event];

  return ({ states }, recorded) => {
    const accesses = states
      .flatMap((state) => state.accesses)
      .filter((access) => isRecorded(access) && !COMPILER_FIELD.test(access.field));
    const inSource = new Set(accesses.map(accessKey));
    const inRun = new Set<string>();
    for (const event of recorded.events.flatMap(throughAccessors)) {
      if (event.kind !== "get" && event.kind !== "put") continue;
      const field = fields[event.field];
      const key = recordedKey(event.kind, field);
      if (event.kind === "get" && isOwnConstant(field, recorded) && !inSource.has(key)) continue;
      if (isTraced(field, scored) && !COMPILER_FIELD.test(field.name)) inRun.add(key);
    }
    return {
      added: [...inSource].filter((key) => !inRun.has(key)),
      removed: [...inRun].filter((key) => !inSource.has(key)),
    };
  };
}
