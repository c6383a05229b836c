/** Sets the model's ratio for a change of layout beside the real one. */
import { execFileSync } from "node:child_process";
import path from "node:path";
import { least, mean, median, range } from "d3-array";
import { sampleRankCorrelation } from "simple-statistics";
import { readObjects } from "../../src/profile/objects/read";
import { readRecording } from "../../src/profile/recordings/read";
import { MACHINES } from "../../src/protocol/simulation";
import { COSTS, type Costs, timeAccesses, totalOf } from "../../src/simulate/costs";
import { Replayer } from "../../src/simulate/replayer";
import { runAhead } from "../../src/simulate/run-ahead";
import { memoryTime, type WindowCost, windowCost } from "../../src/simulate/work";
import { markdownTable } from "../corpus/evaluation";
import type { Jdk } from "../support/tools";
import { compiled, recorded, verdict } from "./support";

export const PAIRS = {
  Checked: {
    Transpose: "Store a matrix by the columns that are read",
    Unbox: "Scattered `Integer`s to an `int[]`",
    Columns: "Scan one array, not one field of many objects",
    Graph: "Lists of edges to one `int[]`, in a random walk",
    Sorted: "`TreeMap` to sorted arrays",
    Trie: "A trie's `HashMap`s to arrays",
    Interleave: "Four arrays that are read together to one",
    Bloom: "A Bloom filter to a blocked one",
    Ring: "Link a list in the order of its addresses",
    Cells: "Move two threads' counters apart",
    Narrow: "Narrow a field, in objects that keep their size",
    FewSlim: "Split cold fields off 128 objects",
    FewFlat: "Flatten a table of 32 by 32",
    Roots: "Objects with parents to one `int[]`, in a walk to the root",
    Deadlines: "`PriorityQueue<Long>` to a heap in a `long[]`",
    Flags: "`boolean[]` to `BitSet`",
    Names: "A map by name to a field",
    Backlog: "A long queue from `LinkedList` to `ArrayDeque`",
    Sparse: "A sparse matrix's entries to arrays",
    FewBoxes: "Unbox 512 `Long`s",
  },
  Unseen: {
    Words: "`String`s to one array of letters",
    Members: "`HashSet<Integer>` to open addressing",
    Wide: "A binary tree to one of eight ways",
    Grid: "Flatten a large grid",
    States: "`AtomicInteger` to a volatile field",
    Recent: "`LinkedHashMap` to arrays of links",
    Options: "Small `HashMap`s to `EnumMap`s",
    Together: "Put two fields of a large object side by side",
    Dates: "A date to an `int`, in a scan",
    FewLists: "64 short lists to arrays",
  },
  Fitted: {
    InlineNear: "Inline a wrapper that lies next to its owner",
    InlineFar: "Inline a wrapper that lies elsewhere",
    InlineFew: "Inline a wrapper, among 256 objects",
    OpenAddressing: "`HashMap<Long, Long>` to open addressing",
    Lists: "Short `LinkedList`s to `ArrayList`s",
    TreeKey: "Copy a tree's key into its node",
    SplitCold: "Split cold fields off, in a scan",
    Padding: "Pad two threads' elements",
    Successors: "Number a cycle's members in its order",
    Counts: "Counters from `long` to `byte`",
    Points: "Small arrays to one",
    Visits: "Visit objects in the order of their addresses",
    Busy: "Three arrays to one, amid arithmetic",
    Versions: "Chains of uneven length to arrays",
    Filter: "Flags to a bit set, ahead of a test",
  },
};

/** How their threads take turns depends on what else the machine does, so their recordings are not reused. */
const THREADED = ["Cells", "Padding"];
const [CLEAR, NEGLIGIBLE, LEAST_CORRELATION] = [1.3, 1.1, 0.8];
/** Other constants fit better if they take this much off the error. */
const BETTER = 0.25;
const FITTED = ["window", "overlap", "tlbMiss", "sharedHit", "streamed", "transfer", "hit"] as const;

export interface PairOptions {
  jdk: Jdk;
  /** JVMs for each side. With none, nothing is timed. */
  runs: number;
  only: string[];
}

interface Result {
  label: string;
  /** Before and after. */
  windowsWith: (costs: Costs) => WindowCost[];
  /** The nanoseconds of a step. */
  real: [before: number, after: number];
}

/** Keeps only what it takes to time the window again with other costs. */
function timedWindow(file: string): (costs: Costs) => WindowCost {
  const replayer = new Replayer(readObjects(file), MACHINES.default);
  const window = windowCost(replayer, readRecording(file, { traces: false }));
  const [{ trace }, { leadIn, thread, threads, computed }] = [replayer, replayer.window];
  const { outcomes } = replayer.run();
  return (costs) => {
    const ahead = runAhead({ thread, threads, computed }, costs.window);
    return {
      ...window,
      total: totalOf({ outcomes, costs: timeAccesses({ ...trace, ahead }, outcomes, costs) }, leadIn),
    };
  };
}

function measure(set: keyof typeof PAIRS, { jdk, runs, only }: PairOptions): Result[] {
  const classes = compiled(jdk, "pairs");
  const pairs = Object.entries(PAIRS[set]).filter(([name]) => only.length === 0 || only.includes(name));
  return pairs.map(([name, label]) => {
    process.stderr.write(`${name}\n`);
    const sides = ["Before", "After"].map((side) => `${set}$${name}$${side}`);
    // With room for all of a side's data in eden, no young collection puts it in an order that differs from run to run.
    const options = (mode: string, side: string): string[] => [
      "-XX:+UseG1GC",
      "-Xms2g",
      "-Xmx2g",
      "-Xmn1g",
      // Or a side that allocates is timed while the system still hands it new pages.
      ...(mode === "time" ? ["-XX:+AlwaysPreTouch"] : []),
      "-cp",
      classes,
      "Harness",
      mode,
      side,
    ];
    const windows = sides.map((side) => {
      const command = [jdk.java, ...options("record", side)];
      const file = recorded(path.join(classes, side), ["--from", "Harness#measure"], command, !THREADED.includes(name));
      return timedWindow(file);
    });
    const times = range(runs).map(() =>
      sides.map((side) => Number(execFileSync(jdk.java, options("time", side), { encoding: "utf8" }))),
    );
    const timeOf = (side: number): number => median(times, (each) => each[side]) ?? NaN;
    return { label, windowsWith: (costs) => windows.map((each) => each(costs)), real: [timeOf(0), timeOf(1)] };
  });
}

const realRatio = ({ real }: Result): number => real[0] / real[1];
const either = (ratio: number): number => Math.max(ratio, 1 / ratio);

function modelRatio({ windowsWith }: Result, costs: Costs = COSTS): number {
  const [first, second] = windowsWith(costs);
  const { before, after } = memoryTime(first, second, costs.hit)!;
  return before / after;
}

function correlationOf(results: Result[]): number {
  return sampleRankCorrelation(
    results.map(realRatio),
    results.map((each) => modelRatio(each)),
  );
}

function judge(real: number, model: number): string {
  if (either(real) >= CLEAR) return real > 1 === model > 1 ? "right" : "WRONG";
  if (either(real) < NEGLIGIBLE) return either(model) < CLEAR ? "right" : "WRONG";
  return "-";
}

function report(results: Result[]): { text: string; holds: boolean } {
  const rows = results.map((each) => ({ ...each, ratio: realRatio(each), model: modelRatio(each) }));
  const table = markdownTable([
    ["Change", "Real: ns a step", "Real: times as fast", "Model", "Verdict"],
    ...rows.map(({ label, real, ratio, model }) => [
      label,
      real.map((each) => each.toFixed(1)).join(" to "),
      ratio.toFixed(2),
      model.toFixed(2),
      judge(ratio, model),
    ]),
  ]);
  if (rows.length < 3 || rows.some(({ ratio }) => Number.isNaN(ratio))) return { text: table, holds: false };
  const claim = (what: string, some: typeof rows): [string, boolean] => {
    const right = some.filter(({ ratio, model }) => judge(ratio, model) === "right").length;
    return [`${what}: ${right} of ${some.length}`, right === some.length];
  };
  const correlation = correlationOf(results);
  const claims: [string, boolean][] = [
    claim(
      `It names the faster one where the real times differ by ${CLEAR}× or more`,
      rows.filter(({ ratio }) => either(ratio) >= CLEAR),
    ),
    claim(
      `It claims under ${CLEAR}× where they differ by less than ${NEGLIGIBLE}×`,
      rows.filter(({ ratio }) => either(ratio) < NEGLIGIBLE),
    ),
    [`The ranks of the ratios correlate at ${correlation.toFixed(2)}`, correlation >= LEAST_CORRELATION],
  ];
  const lines = claims.map(([text, holds]) => `- ${text} (${verdict(holds)}).`);
  return { text: [table, "", ...lines].join("\n"), holds: claims.every(([, holds]) => holds) };
}

export function pairsTable(options: PairOptions): string {
  const [checked, unseen] = [measure("Checked", options), measure("Unseen", options)];
  const { text } = report([...checked, ...unseen]);
  if (options.runs === 0 || Math.min(checked.length, unseen.length) < 3) return text;
  const alone = correlationOf(unseen).toFixed(2);
  return `${text}\n- Those of the last ${unseen.length} pairs, which guided no rule of the model, correlate at ${alone}.`;
}

/** Only ratios of costs matter, so the cost of a miss stays. */
export function constantsTable(options: PairOptions): string {
  const results = measure("Fitted", options);
  const { text, holds } = report(results);
  if (options.runs === 0) return text;
  const errorOf = (costs: Costs): number =>
    Math.sqrt(mean(results, (each) => Math.log(modelRatio(each, costs) / realRatio(each)) ** 2)!);
  const isSensible = ({ hit, streamed, sharedHit, transfer, miss }: Costs): boolean =>
    hit < streamed && streamed <= sharedHit && sharedHit < Math.min(transfer, miss);
  let best = COSTS;
  for (const name of [...FITTED, ...FITTED]) {
    const nearby = [1, 0.5, 2].map((factor) => ({ ...best, [name]: factor * best[name] }));
    best = least(nearby.filter(isSensible), errorOf)!;
  }
  const describe = (costs: Costs): string =>
    `${JSON.stringify(costs)}, typically off by ${Math.exp(errorOf(costs)).toFixed(2)}×`;
  const conclusion =
    errorOf(best) < (1 - BETTER) * errorOf(COSTS)
      ? "Those fit clearly better: put them in COSTS of server/src/simulate/costs.ts before judging the other pairs."
      : holds
        ? "The constants hold."
        : "No constants fit clearly better, so what fails above is not theirs to mend.";
  return `${text}\n\nThe constants: ${describe(COSTS)}.\nThe best nearby: ${describe(best)}.\n${conclusion}`;
}
