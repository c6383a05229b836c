/** `npm run bench:simulate`: the evaluations of docs/simulate.md. Each prints a Markdown table. */
import { type Command, program } from "commander";
import { type Jdk, requireJdk } from "../support/tools";
import { cachegrindTable } from "./cachegrind";
import { constantsTable, type PairOptions, pairsTable } from "./pairs";
import { recordingTable, replayTable } from "./speed";
import { numaTable, ordersTable } from "./studies";

interface Options {
  runs: number;
  scale: number;
}

program.name("npm run bench:simulate --").description("Run `npm run build` first.");

function table(
  usage: string,
  description: string,
  make: (jdk: Jdk, names: string[], options: Options) => string | Promise<string>,
): Command {
  const command = program
    .command(usage)
    .description(description)
    .option("--jdk <version>", "the JDK to run on", Number, 25);
  return command.action(async () => {
    const options = command.opts<Options & { jdk: number }>();
    console.log(await make(requireJdk(options.jdk), command.args, options));
  });
}

function pairs(usage: string, description: string, make: (options: PairOptions) => string): void {
  table(usage, description, (jdk, only, { runs }) => make({ jdk, only, runs })).option(
    "--runs <N>",
    "JVMs for each side",
    Number,
    5,
  );
}

function timed(usage: string, description: string, make: (jdk: Jdk, scale: number) => string): void {
  table(usage, description, (jdk, _, { scale }) => make(jdk, scale)).option(
    "--scale <factor>",
    "of its size",
    Number,
    1,
  );
}

table("cachegrind [recording...]", "the model's misses against Cachegrind's", (_, files) => cachegrindTable(files));
table("orders [program...]", "the corpus under each copy order", ordersTable);
table("numa", "a warehouse workload under each placement", numaTable);
pairs(
  "constants [pair...]",
  "on a quiet machine: how well the model's costs fit the pairs that fixed them",
  constantsTable,
);
pairs("pairs [pair...]", "on a quiet machine: the model against real times, on other pairs", pairsTable);
timed("recording", "on a quiet machine: what recording a 10-second run with a 1 GB heap adds", recordingTable);
timed("replay", "on a quiet machine: the time and memory for 10 million accesses over 10 million objects", replayTable);
void program.parseAsync();
