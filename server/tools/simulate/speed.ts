/** What recording and replaying cost. */
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { measureHeap } from "../../src/heap/figures";
import { removeTemporary, temporaryFolder } from "../../src/host/temporary";
import { readObjects } from "../../src/profile/objects/read";
import { DEFAULT_JVM } from "../../src/protocol/jvm";
import { MACHINES, ORDERS } from "../../src/protocol/simulation";
import { OrderReplayer } from "../../src/simulate/orders";
import { Replayer } from "../../src/simulate/replayer";
import { timeCommand } from "../bench/measure";
import { markdownTable } from "../corpus/evaluation";
import { cliPath, type Jdk } from "../support/tools";
import { compiled, PROGRAMS, recorded, verdict, whole } from "./support";

/** Of `Ledger`. */
const ACCOUNT = { objects: 5, bytes: 272 };
const RUN = { seconds: 10, bytes: 1e9, mostAddedSeconds: 60 };
const REPLAY = { objects: 10e6, accesses: 10e6, mostBytes: 2e9, leastRate: 5e6 };

const ledger = (jdk: Jdk, accounts: number, payments: number): string[] => [
  ...[jdk.java, "-Xmx3g", "-cp", compiled(jdk, "large"), "Ledger"],
  ...[accounts, payments].map((count) => String(Math.round(count))),
];

function inScratch<Result>(use: (file: (name: string) => string) => Result): Result {
  const folder = temporaryFolder();
  try {
    return use((name) => path.join(folder, name));
  } finally {
    removeTemporary(folder);
  }
}

export function recordingTable(jdk: Jdk, scale: number): string {
  return inScratch((file) => {
    const seconds = ([command, ...args]: string[]): number => timeCommand(command, args, file("output")).ms / 1e3;
    const accounts = (scale * RUN.bytes) / ACCOUNT.bytes;
    const trial = seconds(ledger(jdk, accounts, accounts));
    const paying = Number(readFileSync(file("output"), "utf8"));
    const command = ledger(
      jdk,
      accounts,
      Math.max(accounts, (accounts * (scale * RUN.seconds - trial + paying)) / paying),
    );
    const plain = seconds(command);
    const slow = seconds([
      process.execPath,
      cliPath,
      "record",
      "--objects",
      "--output",
      file("recording"),
      "--",
      ...command,
    ]);
    const heap = measureHeap(readObjects(file("recording")).graph, {
      analysed: new Set(),
      padded: new Map(),
      jvm: DEFAULT_JVM,
    });
    const megabytes = (bytes: number): string => `${whole(bytes / 1e6)} MB`;
    const table = markdownTable([
      ["Live heap", "Objects", "Plain run", "With `record --objects`", "Recording"],
      [
        megabytes(heap.bytes),
        whole(heap.objects),
        `${plain.toFixed(1)} s`,
        `${slow.toFixed(1)} s`,
        megabytes(statSync(file("recording")).size),
      ],
    ]);
    return `${table}\n\nIt takes ${whole(slow - plain)} s more. Under a minute: ${verdict(slow - plain < RUN.mostAddedSeconds)}.`;
  });
}

export function replayTable(jdk: Jdk, scale: number): string {
  const [accesses, command] = [
    scale * REPLAY.accesses,
    ledger(jdk, (scale * REPLAY.objects) / ACCOUNT.objects, scale * REPLAY.accesses),
  ];
  const name = path.join(compiled(jdk, "large"), `Ledger-${scale}`);
  const recording = recorded(name, ["--from", "Ledger#pay", "--window", String(accesses)], command);
  const { seconds, peakBytes } = inScratch((file) => {
    const script = `process.on("exit", () => require("fs").writeFileSync(process.env.PEAK, "" + process.resourceUsage().maxRSS))`;
    writeFileSync(file("peak.cjs"), script);
    const args = [
      "--require",
      file("peak.cjs"),
      cliPath,
      "simulate",
      path.join(PROGRAMS, "large"),
      "--recording",
      recording,
      "--no-cache",
    ];
    const start = performance.now();
    execFileSync(process.execPath, args, { env: { ...process.env, PEAK: file("peak") }, stdio: "pipe" });
    return { seconds: (performance.now() - start) / 1e3, peakBytes: 1024 * Number(readFileSync(file("peak"), "utf8")) };
  });

  const objects = readObjects(recording);
  const ordered = new OrderReplayer(new Replayer(objects, MACHINES.default));
  const count = objects.window.site.length;
  const rates = ORDERS.slice(0, -1).map((order) => {
    const start = performance.now();
    ordered.total(order, new Map());
    return { order, rate: (1e3 * count) / (performance.now() - start) };
  });
  const table = markdownTable([
    ["Order, with the time to copy the heap", "Million accesses a second"],
    ...rates.map(({ order, rate }) => [`\`${order}\``, (rate / 1e6).toFixed(1)]),
  ]);
  return [
    table,
    "",
    `The window has ${whole(count)} accesses, and the heap ${whole(objects.graph.typeOf.length - 1)} objects.`,
    `All of \`oopredict simulate\` takes ${whole(seconds)} s and ${whole(peakBytes / 1e6)} MB. Under 2 GB: ${verdict(peakBytes < REPLAY.mostBytes)}.`,
    `5 million accesses a second, as recorded: ${verdict(rates[0].rate >= REPLAY.leastRate)}; under every order: ${verdict(rates.every(({ rate }) => rate >= REPLAY.leastRate))}.`,
  ].join("\n");
}
