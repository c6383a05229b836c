/** `npm run oracle:models`: compares the models of JDK classes with runs of the real ones. */
import { readFileSync } from "node:fs";
import { program } from "commander";
import { analyzeSources } from "../support/analyze";
import { requireJdk } from "../support/tools";
import { disagreements } from "./agreement";
import { OPERATIONS, realAccesses } from "./real";

/** An operation whose name ends so makes the same call as the one without, with a key that is absent. */
const VARIANT = /New$/;

function run(features: string[]): void {
  const { methods } = analyzeSources({ "Operations.java": readFileSync(OPERATIONS, "utf8") }, { fields: "memory" });
  for (const jdk of features.map((feature) => requireJdk(Number(feature)))) {
    const runs = realAccesses(jdk);
    const wrong = [...runs].flatMap(([name, real]) => {
      const call = name.replace(VARIANT, "");
      const variants = [call, `${call}New`].flatMap((each) => (each === name ? [] : (runs.get(each) ?? [])));
      const found = disagreements(
        methods.find((method) => method.name === name)!,
        real,
        variants,
      );
      return found.length > 0 ? `  ${name}: ${found.join(", ")}` : [];
    });
    console.log(
      [`JDK ${jdk.version}: ${runs.size - wrong.length} of ${runs.size} operations agree`, ...wrong.sort()].join("\n"),
    );
    if (wrong.length > 0) process.exitCode = 1;
  }
}

program
  .name("npm run oracle:models --")
  .description("Steps through uses of the JDK's classes in a debugger, and compares their accesses with our models'.")
  .argument("[jdk...]", "feature versions", ["17", "25"])
  .action(run)
  .parse();
