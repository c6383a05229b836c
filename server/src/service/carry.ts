/** Carries findings across an edit, so that they neither flicker nor point at the wrong place while new ones are worked out. */
import type { Finding, Location } from "../protocol/findings";
import { comparePositions } from "../protocol/positions";
import type { Position } from "../protocol/report";
import { editBetween } from "../syntax/difference";
import { Lines } from "../syntax/lines";

/** The text from `start` to `oldEnd` is replaced, and the new text ends at `newEnd`. */
export interface Change {
  file: string;
  start: Position;
  oldEnd: Position;
  newEnd: Position;
}

export function changeBetween(file: string, before: string, after: string): Change {
  const edit = editBetween(before, after);
  let { start, end } = edit;
  // Typing at either end of a name makes it another name.
  const isLetter = (character = ""): boolean => /[\p{L}\p{N}_$]/u.test(character);
  if (isLetter(before[start - 1]) && isLetter(after[start])) start--;
  if (isLetter(before[end]) && isLetter(after[end + edit.growth - 1])) end++;
  const old = new Lines(before);
  return {
    file,
    start: old.position(start),
    oldEnd: old.position(end),
    newEnd: new Lines(after).position(end + edit.growth),
  };
}

export function wholeFile(file: string): Change {
  const end = { line: Infinity, column: 1 };
  return { file, start: { line: 1, column: 1 }, oldEnd: end, newEnd: end };
}

/** Nothing, if the change touches it. */
function moved<Place extends Location>(place: Place, { file, start, oldEnd, newEnd }: Change): Place[] {
  const { line, column, length } = place;
  if (place.file !== file || comparePositions({ line, column: column + length }, start) <= 0) return [place];
  if (comparePositions(place, oldEnd) < 0) return [];
  const shift = line === oldEnd.line ? newEnd.column - oldEnd.column : 0;
  return [{ ...place, line: line + newEnd.line - oldEnd.line, column: column + shift }];
}

export function carry(findings: Finding[], change: Change): Finding[] {
  return findings
    .flatMap((finding) => moved(finding, change))
    .map((finding) => ({ ...finding, evidence: finding.evidence.flatMap((each) => moved(each, change)) }));
}

/** Each change is applied once, however often the findings are asked for. */
export class CarriedFindings {
  private last: { findings: Finding[]; changes: Change[]; applied: number; result: Finding[] } | undefined;

  /** A list of changes may only grow. */
  across(findings: Finding[], changes: Change[]): Finding[] {
    const isSame = this.last?.findings === findings && this.last.changes === changes;
    const { applied, result } = isSame ? this.last! : { applied: 0, result: findings };
    this.last = { findings, changes, applied: changes.length, result: changes.slice(applied).reduce(carry, result) };
    return this.last.result;
  }
}
