/** Makes fixes' edits in a file's bytes, so that its encoding, byte order mark and line ends stay as they are. */
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { decodeText } from "../host/files";
import type { Replacement } from "../host/replace-files";
import { type Edit, editsOf, type Finding } from "../protocol/findings";
import { comparePositions } from "../protocol/positions";
import type { Position } from "../protocol/report";
import { Lines } from "../syntax/lines";

const endOf = ({ endLine, endColumn }: Edit): Position => ({ line: endLine, column: endColumn });
const isSame = (a: Edit, b: Edit): boolean =>
  a.text === b.text && !comparePositions(a, b) && !comparePositions(endOf(a), endOf(b));
const overlap = (a: Edit, b: Edit): boolean => comparePositions(a, endOf(b)) < 0 && comparePositions(b, endOf(a)) < 0;

/** Takes the fixes in turn. One that meets an earlier one waits for the next run. Two may add the same import. */
export function mergeFixes(findings: Finding[]): { edits: Map<string, Edit[]>; waiting: Finding[] } {
  const [edits, waiting] = [new Map<string, Edit[]>(), new Array<Finding>()];
  for (const finding of findings) {
    const merged = editsOf(finding.file, finding.fix!).map(({ file, edits: own }) => {
      const earlier = edits.get(file) ?? [];
      return { file, earlier, added: own.filter((edit) => !earlier.some((each) => isSame(each, edit))) };
    });
    if (merged.some(({ earlier, added }) => added.some((edit) => earlier.some((each) => overlap(each, edit)))))
      waiting.push(finding);
    else for (const { file, earlier, added } of merged) edits.set(file, [...earlier, ...added]);
  }
  return { edits, waiting };
}

/** The most bytes that one of a text's UTF-16 units, or a byte order mark, stands for. */
const MAX_BYTES = 3;

export function patched(bytes: Buffer, edits: Edit[]): Buffer {
  // As Latin-1, each byte is one character.
  const [raw, text] = [new Lines(bytes.toString("latin1")), new Lines(decodeText(bytes))];
  const offsetOf = (position: Position): number => {
    const lineStart = { line: position.line, column: 1 };
    const [start, prefix] = [raw.offset(lineStart), text.text.slice(text.offset(lineStart), text.offset(position))];
    let end = Math.min(bytes.length, start + MAX_BYTES * (prefix.length + 1));
    while (end > start && decodeText(bytes.subarray(start, end)) !== prefix) end--;
    return end;
  };
  const pieces: Buffer[] = [];
  let done = 0;
  for (const edit of edits.toSorted((a, b) => comparePositions(a, b) || comparePositions(endOf(a), endOf(b)))) {
    pieces.push(bytes.subarray(done, offsetOf(edit)), Buffer.from(edit.text));
    done = offsetOf(endOf(edit));
  }
  return Buffer.concat([...pieces, bytes.subarray(done)]);
}

/** As `git apply` and `patch -p1` take it. */
export function unifiedDiff(name: string, { before, after }: Replacement): Buffer {
  const [old, now] = [before, after].map((bytes) => Buffer.from(bytes).toString("latin1"));
  const patch = createTwoFilesPatch(`a/${name}`, `b/${name}`, old, now, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  return Buffer.from(patch, "latin1");
}
