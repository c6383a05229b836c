/** Simulated results that the docs give: the corpus under each copy order, and a warehouse under each placement. */
import path from "node:path";
import { withInlining } from "../../src/host/workers";
import { percent } from "../../src/present/notation";
import { readObjects } from "../../src/profile/objects/read";
import { DEFAULT_SETTINGS, type Settings } from "../../src/protocol/settings";
import { LATENCY_RATIOS, MACHINES, ORDERS } from "../../src/protocol/simulation";
import { withReport } from "../../src/service/report";
import { type HotFields, OrderReplayer } from "../../src/simulate/orders";
import { Replayer } from "../../src/simulate/replayer";
import { markdownTable } from "../corpus/evaluation";
import { corpusPrograms, javaCommand, type Program } from "../corpus/programs";
import type { Jdk } from "../support/tools";
import { compiled, PROGRAMS, recorded, simulated, whole } from "./support";

/** Those whose workloads build data that lasts. */
const PROGRAM_NAMES = ["caffeine", "guava", "h2", "jgrapht", "lucene", "rhino"];
const SCALE = 4;
/** A smaller gain over breadth-first is too little to take a share of. */
const LEAST_GAIN = 0.02;

function hotFieldsOf({ sources, classpath }: Program, model: Settings["model"]): Promise<HotFields> {
  return withReport(
    [sources],
    { settings: { ...DEFAULT_SETTINGS, classpath, model }, useCache: true },
    async (report) => {
      await report.index();
      return (await report.service.queries.sourceFacts.current())!.hotFields;
    },
  );
}

/** A table for each of two machines, since most of the corpus's data fits in the default one's caches. */
export async function ordersTable(jdk: Jdk, names: string[]): Promise<string> {
  const orders = [
    "Recorded",
    "Breadth-first",
    "Depth-first",
    "Hierarchical",
    "Hot, measured",
    "Hot, ours",
    "Hot, paper's",
  ];
  const head = ["Program", "Live objects", ...orders, "Gain reached: ours", "Paper's"];
  const tables = (["default", "small"] as const).map((machine) => ({ machine, rows: [head] }));
  for (const program of corpusPrograms(names.length > 0 ? names : PROGRAM_NAMES)) {
    const objects = readObjects(recorded(program.name, [], javaCommand(program, jdk, "a", SCALE)));
    const [ours, papers] = [await hotFieldsOf(program, "default"), await hotFieldsOf(program, "paper")];
    for (const { machine, rows } of tables) {
      const ordered = new OrderReplayer(new Replayer(objects, MACHINES[machine]));
      const costs = await withInlining(() =>
        Promise.resolve([
          ...ORDERS.map((order) => ordered.total(order, ours).cost),
          ordered.total("hot-field-predicted", papers).cost,
        ]),
      );
      const base = costs[ORDERS.indexOf("breadth-first")];
      const [measured, ...predicted] = costs.slice(ORDERS.indexOf("hot-field")).map((cost) => base - cost);
      const reached = predicted.map((gain) =>
        measured < LEAST_GAIN * base ? "-" : `${Math.round((100 * gain) / measured)}%`,
      );
      rows.push([
        program.name,
        whole(objects.graph.typeOf.length - 1),
        ...costs.map((cost) => (cost / 1e6).toFixed(2)),
        ...reached,
      ]);
    }
  }
  return tables.map(({ machine, rows }) => `With \`--machine ${machine}\`:\n\n${markdownTable(rows)}`).join("\n\n");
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
