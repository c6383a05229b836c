/** What a method does that its chain can't show. */
import { isSelfContained } from "../jdk/costs";
import type { CallEvent, FlowEvent, FlowGraph } from "../flow/graph";
import { matters } from "../odds/reduce";

/** Bits. */
export const Effect = {
  access: 1,
  /** It runs code that was not resolved, or that is in the sources with no body to read. */
  unknown: 2,
  /** It runs a library's code, which touches memory that no chain shows. */
  library: 4,
} as const;

export function isUnresolvedCall(event: FlowEvent): event is CallEvent {
  return event.kind === "call" && !event.callee;
}

function isDirectLibraryCall(event: FlowEvent): boolean {
  const callee = event.kind === "call" ? event.callee : undefined;
  return !!callee && !matters(event) && !isSelfContained(callee.classId, callee.name);
}

/** Of the events that a summary keeps no odds for. Building an exception is too rare to count. */
export function directEffects({ blocks, events, unknowns }: FlowGraph): number {
  const callsLibrary = blocks.some(
    (block) => block.ending !== "throw" && block.events.some((event) => isDirectLibraryCall(events[event])),
  );
  const isUnknown = unknowns.length > 0 || events.some(isUnresolvedCall);
  return (callsLibrary ? Effect.library : 0) | (isUnknown ? Effect.unknown : 0);
}
