/** Simulated results that the docs give: the corpus under each copy order, and a warehouse under each placement. */
import path from "node:path";
import { percent } from "../../src/present/notation";
import { LATENCY_RATIOS, type Order, ORDERS, type Simulation } from "../../src/protocol/simulation";
import { markdownTable } from "../corpus/evaluation";
import { corpusPrograms, javaCommand } from "../corpus/programs";
import type { Jdk } from "../support/tools";
import { compiled, PROGRAMS, recorded, simulated, whole } from "./support";

/** Those whose workloads build data that lasts. */
const PROGRAM_NAMES = ["caffeine", "guava", "h2", "jgrapht", "lucene", "rhino"];
const SCALE = 4;
/** A smaller gain over breadth-first is too little to take a share of. */
const LEAST_GAIN = 0.02;

const costOf = ({ orders }: Simulation, wanted: Order): number => orders.find(({ order }) => order === wanted)!.cost;

export function ordersTable(jdk: Jdk, names: string[], machine: string): string {
  const rows = corpusPrograms(names.length > 0 ? names : PROGRAM_NAMES).map((program) => {
    const file = recorded(program.name, [], javaCommand(program, jdk, "a", SCALE));
    const classpath = program.classpath.length > 0 ? ["--classpath", program.classpath.join(path.delimiter)] : [];
    const [ours, papers] = ["default", "paper"].map((model) =>
      simulated(program.sources, file, "--model", model, "--machine", machine, ...classpath),
    );
    const gainOf = (each: Simulation, order: Order): number => costOf(each, "breadth-first") - costOf(each, order);
    const measured = gainOf(ours, "hot-field");
    const reached = (each: Simulation): string =>
      measured < LEAST_GAIN * costOf(ours, "breadth-first")
        ? "-"
        : `${Math.round((100 * gainOf(each, "hot-field-predicted")) / measured)}%`;
    const costs = [...ORDERS.map((order) => costOf(ours, order)), costOf(papers, "hot-field-predicted")];
    return [
      program.name,
      whole(ours.window.liveObjects),
      ...costs.map((cost) => (cost / 1e6).toFixed(2)),
      reached(ours),
      reached(papers),
    ];
  });
  const orders = [
    "Recorded",
    "Breadth-first",
    "Depth-first",
    "Hierarchical",
    "Hot, measured",
    "Hot, our model",
    "Hot, paper's",
  ];
  return markdownTable([["Program", "Live objects", ...orders, "Gain reached: ours", "Paper's"], ...rows]);
}

export function numaTable(jdk: Jdk): string {
  const classes = compiled(jdk, "warehouse");
  const command = [jdk.java, "-Xms2g", "-Xmx2g", "-Xmn1g", "-cp", classes, "Company", "200000"];
  const file = recorded(path.join(classes, "Company"), ["--from", "Warehouse#deliver", "--window", "40M"], command);
  const { numa, numaSummary, window } = simulated(path.join(PROGRAMS, "warehouse"), file, "--nodes", "6");
  const [base] = numa;
  const less = (value: number, of: number): string => `${Math.round(100 * (1 - value / of))}%`;
  const table = markdownTable([
    [
      "Placement",
      "Remote",
      "Young",
      "Old",
      "Remote accesses removed",
      "Moves",
      ...LATENCY_RATIOS.map((ratio) => `Time saved, ${ratio}×`),
    ],
    ...numa.map(({ placement, remoteShare, youngRemoteShare, oldRemoteShare, moves, times }) => [
      `\`${placement}\``,
      ...[remoteShare, youngRemoteShare, oldRemoteShare].map((share) => (share === null ? "-" : percent(share))),
      less(remoteShare, base.remoteShare),
      whole(moves),
      ...times.map(({ cost }, at) => less(cost, base.times[at].cost)),
    ]),
  ]);
  const remote = numaSummary.remoteClasses.map((each) => `${each.class} (${percent(each.remoteShare)})`).join(", ");
  const young = `${percent(numaSummary.youngShare)} of the ${whole(numaSummary.accesses)} accesses that leave the caches go to young objects`;
  return `${table}\n\n${window.threads} threads. ${young}. Remote under any placement: ${remote || "none"}.`;
}
