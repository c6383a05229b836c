/** Counts the misses of the same addresses with the model and with Cachegrind. */
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { removeTemporary, temporaryFolder } from "../../src/host/temporary";
import { readObjects } from "../../src/profile/objects/read";
import { type Machine, MACHINES } from "../../src/protocol/simulation";
import { FROM_MEMORY, HIT, LOAD, replay, SOURCE_BITS, STORE } from "../../src/simulate/caches";
import { Replayer } from "../../src/simulate/replayer";
import { markdownTable } from "../corpus/evaluation";
import { requireProgram } from "../support/tools";
import { PROGRAMS, verdict, whole } from "./support";

const LINE = 64;
const LISTED_PER_LINE = LINE / Uint32Array.BYTES_PER_ELEMENT;
const TOLERANCE = 0.02;

/** Each access is its line, doubled, and 1 more for a store. */
export type Pattern = [name: string, accesses: Uint32Array];

export interface Misses {
  privateCache: number;
  sharedCache: number;
}

/** `scale` is the size of the shared cache in lines. */
export function patterns(count: number, scale: number): Pattern[] {
  let state = 1;
  const below = (limit: number): number =>
    Math.floor((limit * (state = (Math.imul(state, 1664525) + 1013904223) >>> 0)) / 2 ** 32);
  const lineOf: Record<string, (at: number) => number> = {
    "A scan of 16-byte steps": (at) => (at >> 2) % (2 * scale),
    "A loop over half the shared cache": (at) => at % (scale / 2),
    "Steps of 4 KB, which crowd a few sets": (at) => (at * 64) % scale,
    "Random, in a private cache's size": () => below(scale / 16),
    "Random, in the shared cache's size": () => below(scale),
    "Random, in eight times that": () => below(8 * scale),
    "Nine in ten to a hot set": () => (below(10) > 0 ? below(scale / 32) : below(8 * scale)),
  };
  return Object.entries(lineOf).map(([name, line]) => [
    name,
    Uint32Array.from({ length: count }, (_, at) => 2 * line(at) + (below(4) === 0 ? 1 : 0)),
  ]);
}

function recordedPattern(file: string): Pattern {
  const { lines, operations } = new Replayer(readObjects(file), MACHINES.default).place().trace;
  return [
    `The window of ${path.basename(file, ".recording")}`,
    Uint32Array.from(lines, (line, at) => 2 * line + (operations[at] === LOAD ? 0 : 1)),
  ];
}

/** The C program also reads its list, which lies before the pattern's lines. */
function withModel(listed: Uint32Array, machine: Machine): Misses {
  const length = 2 * listed.length;
  const lines = Int32Array.from({ length }, (_, at) =>
    at % 2 === 0 ? at / 2 / LISTED_PER_LINE : listed[at >> 1] >>> 1,
  );
  const operations = Uint8Array.from({ length }, (_, at) => (at % 2 === 1 && listed[at >> 1] & 1 ? STORE : LOAD));
  const outcomes = replay({ lines, operations, thread: new Uint16Array(length), threads: 1 }, machine);
  return {
    privateCache: outcomes.filter((outcome) => (outcome & SOURCE_BITS) !== HIT).length,
    sharedCache: outcomes.filter((outcome) => outcome & FROM_MEMORY).length,
  };
}

function withCachegrind(listed: Uint32Array, { privateCache, sharedCache }: Machine, folder: string): Misses {
  const [program, list, output] = ["accesses", "list", "counts"].map((name) => path.join(folder, name));
  writeFileSync(list, listed);
  const lines = listed.reduce((most, each) => Math.max(most, each >>> 1), 0) + 1;
  const caches = [`--D1=${privateCache},8,${LINE}`, `--LL=${sharedCache},16,${LINE}`, `--I1=32768,8,${LINE}`];
  const options = ["--tool=cachegrind", "--cache-sim=yes", ...caches, `--cachegrind-out-file=${output}`];
  execFileSync("valgrind", [...options, program, list, String(lines)], { stdio: "pipe" });
  const text = readFileSync(output, "utf8");
  const events = /^events: (.*)/m.exec(text)![1].trim().split(" ");
  const rows = /^fn=walk\n((?:\d.*\n)+)/m.exec(text)![1].trim().split("\n");
  const total = (...names: string[]): number =>
    rows
      .flatMap((row) => names.map((name) => Number(row.split(" ")[1 + events.indexOf(name)] ?? 0)))
      .reduce((a, b) => a + b);
  return { privateCache: total("D1mr", "D1mw"), sharedCache: total("DLmr", "DLmw") };
}

export function requireCachegrind(): string {
  requireProgram("cc", "apt-get install gcc");
  return requireProgram("valgrind", "apt-get install valgrind");
}

export function countBothWays(all: Pattern[], machine: Machine): { name: string; model: Misses; cachegrind: Misses }[] {
  const folder = temporaryFolder();
  try {
    execFileSync("cc", ["-O1", "-o", path.join(folder, "accesses"), path.join(PROGRAMS, "accesses.c")]);
    return all.map(([name, accesses]) => {
      const listLines = Math.ceil(accesses.length / LISTED_PER_LINE);
      const listed = accesses.map((each) => each + 2 * listLines);
      return { name, model: withModel(listed, machine), cachegrind: withCachegrind(listed, machine, folder) };
    });
  } finally {
    removeTemporary(folder);
  }
}

export function cachegrindTable(recordings: string[]): string {
  requireCachegrind();
  const machine = MACHINES.default;
  const results = countBothWays(
    [...patterns(2_000_000, machine.sharedCache / LINE), ...recordings.map(recordedPattern)],
    machine,
  );
  const caches = ["privateCache", "sharedCache"] as const;
  const worst = Math.max(
    ...results.flatMap(({ model, cachegrind }) => caches.map((each) => Math.abs(model[each] / cachegrind[each] - 1))),
  );
  const table = markdownTable([
    ["Addresses", "Private cache's misses", "Cachegrind", "Shared cache's misses", "Cachegrind"],
    ...results.map(({ name, model, cachegrind }) => [
      name,
      ...caches.flatMap((each) => [whole(model[each]), whole(cachegrind[each])]),
    ]),
  ]);
  return `${table}\n\nThe largest difference is ${(100 * worst).toFixed(3)}%. Within 2%: ${verdict(worst <= TOLERANCE)}.`;
}
