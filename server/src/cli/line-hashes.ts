/** GitHub's `primaryLocationLineHash`. Its upload action warns of any other value than the one that it would compute. */
const WINDOW = 100;
const BASE = 37n;
const END_OF_FILE = "\uffff";

/**
 * For each line: a polynomial hash of the 100 characters from its start, without spaces and tabs, and after a colon how
 * many lines so far have that hash.
 */
export function lineHashes(text: string): string[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/[ \t]/g, ""));
  const all = lines.join("\n") + END_OF_FILE + "\0".repeat(WINDOW);
  const counts = new Map<bigint, number>();
  let start = 0;
  return lines.map(({ length }) => {
    let hash = 0n;
    for (let at = start; at < start + WINDOW; at++) hash = BigInt.asUintN(64, hash * BASE + BigInt(all.charCodeAt(at)));
    start += length + 1;
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return `${hash.toString(16)}:${counts.get(hash)}`;
  });
}
