import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { recordingProcess } from "../../client/src/record-process";

/** What a recorder is given to run. */
function given(command: string): string[] {
  const recorder = [process.execPath, "-p", "JSON.stringify(process.argv.slice(1))", "--"];
  const [program, ...args] = recordingProcess(recorder, command, "linux");
  return JSON.parse(execFileSync(program, args, { encoding: "utf8", env: { APP: "shop" } }));
}

test("a simple command reaches the recorder as its words", () => {
  expect(given(`./gradlew test --tests 'A B*' "-Dapp=$APP"`)).toEqual([
    "./gradlew",
    "test",
    "--tests",
    "A B*",
    "-Dapp=shop",
  ]);
});

test.each(["mvn -q package && java -jar app.jar", "java App < input", "LANG=C java App"])(
  "all of %s runs under the recorder",
  (command) => expect(given(command)).toEqual(["/bin/sh", "-c", command]),
);
