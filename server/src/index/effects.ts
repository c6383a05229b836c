/** What a method does that its chain can't show. */
import type { CallEvent, FlowEvent, FlowGraph } from "../flow/graph";

/** Bits. */
export const Effect = {
  access: 1,
  /** It runs code that was not resolved, or that is in the sources with no body to read. */
  unknown: 2,
  /** It runs a library's code, which touches memory that no chain shows. */
  library: 4,
} as const;

/** JDK methods that touch no object but their receiver. */
const SELF_CONTAINED = [
  /^java\.lang\.(Object|Record|Enum|Number) (<init>|getClass)$/,
  /^java\.lang\.(Strict)?Math (?!random)/,
  /^java\.lang\.(Integer|Long|Float|Double) (bitCount|compare|compareUnsigned|hashCode|is\w+|\w+Bits\w*|numberOf\w+|rotate\w+|\w+OneBit|signum)$/,
  /^java\.lang\.System (nanoTime|currentTimeMillis)$/,
  /^java\.util\.Objects (requireNonNull|isNull|nonNull|check\w+)$/,
];

export function isUnresolvedCall(event: FlowEvent): event is CallEvent {
  return event.kind === "call" && !event.callee;
}

function isDirectLibraryCall(event: FlowEvent): boolean {
  const callee = event.kind === "call" ? event.callee : undefined;
  if (!callee?.inLibrary || callee.isVirtual) return false;
  const name = `${callee.classId} ${callee.name}`;
  return !SELF_CONTAINED.some((pattern) => pattern.test(name));
}

/** Of the events that a summary keeps no odds for. Building an exception is too rare to count. */
export function directEffects({ blocks, events, unknowns }: FlowGraph): number {
  const callsLibrary = blocks.some(
    (block) => block.ending !== "throw" && block.events.some((event) => isDirectLibraryCall(events[event])),
  );
  const isUnknown = unknowns.length > 0 || events.some(isUnresolvedCall);
  return (callsLibrary ? Effect.library : 0) | (isUnknown ? Effect.unknown : 0);
}
