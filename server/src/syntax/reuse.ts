/** Carries members over from a document's previous parse: unchanged ones as they are, broken ones as stale. */
import type { Member, Name, Range } from "./ast";
import { editBetween } from "./difference";
import type { MemberHistory } from "./members";

/** The members that one declaration gave, when it last parsed. */
export interface GoodMembers extends Range {
  members: Member[];
  /** Whether the text at the range is still the one that was parsed. */
  current: boolean;
  /** The kind and name of its class, which decide what is a constructor. */
  owner: string;
}

export interface ParseMemory {
  text: string;
  declarations: GoodMembers[];
}

/** Trees may share a node, which must move only once. */
function movePositions(node: object, move: (offset: number, isEnd: boolean) => number, seen: Set<object>): void {
  if ("start" in node) {
    if (seen.has(node)) return;
    seen.add(node);
    const range = node as Range;
    range.start = move(range.start, false);
    range.end = Math.max(range.start, move(range.end, true));
  }
  for (const value of Array.isArray(node) ? (node as unknown[]) : (Object.values(node) as unknown[])) {
    if (typeof value === "object" && value !== null) movePositions(value, move, seen);
  }
}

/** Neighbours often begin alike, so an edit between them can seem to cut into either. The name tells where one went. */
function anchorOf({ members: [first], start }: GoodMembers): Pick<Name, "start" | "text"> {
  return "name" in first ? first.name : { start, text: "{" };
}

/** Takes over `previous`, whose trees it changes, and fills `memory` for the next parse. */
export function memberHistory(previous: ParseMemory | undefined, memory: ParseMemory): MemberHistory {
  const edit = editBetween(previous?.text ?? "", memory.text);
  const move = (offset: number, isEnd: boolean): number => {
    if (offset < edit.start || (isEnd && offset === edit.start)) return offset;
    return offset >= edit.end ? offset + edit.growth : Math.min(offset, edit.end + edit.growth);
  };
  const unused = new Map<number, GoodMembers>();
  /** The edit replaced these from their name to their end, so their place says little. */
  const replaced = new Set<GoodMembers>();
  for (const declaration of previous?.declarations ?? []) {
    if (anchorOf(declaration).start >= edit.start && declaration.end <= edit.end) replaced.add(declaration);
    if (declaration.start < edit.end && declaration.end > edit.start) declaration.current = false;
    if (declaration.end > edit.start) movePositions(declaration, move, new Set());
    if (declaration.end > declaration.start) unused.set(declaration.start, declaration);
  }
  const keep = (declaration: GoodMembers): Member[] => {
    unused.delete(declaration.start);
    memory.declarations.push(declaration);
    return declaration.members;
  };
  return {
    unchangedAt(start, owner) {
      const declaration = unused.get(start);
      return declaration?.current && declaration.owner === owner ? keep(declaration) : undefined;
    },
    settle(range, read, broken, owner) {
      if (!broken) return keep({ ...range, members: read, current: true, owner });
      const overlapping = [...unused.values()].filter((declaration) => {
        const { start, text } = anchorOf(declaration);
        if (start < range.start || start >= range.end) return false;
        return !replaced.has(declaration) || memory.text.slice(range.start, range.end).includes(text);
      });
      if (overlapping.length === 0) return read;
      for (const declaration of overlapping) {
        declaration.current = false;
        for (const member of declaration.members) member.stale = true;
      }
      return overlapping.flatMap(keep);
    },
  };
}
