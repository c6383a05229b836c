import { execFileSync } from "node:child_process";
import path from "node:path";
import { cliPath, type Jdk } from "../../server/tools/support/tools";

/** Compiles a class of `folder` and records its `main`. Returns the recording's path. */
export function recordMain(jdk: Jdk, folder: string, className: string, ...options: string[]): string {
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: folder, stdio: "pipe" });
  run(jdk.javac, "-d", "classes", `${className}.java`);
  run(
    process.execPath,
    cliPath,
    "record",
    ...options,
    "--output",
    "run.recording",
    "--",
    jdk.java,
    "-cp",
    "classes",
    className,
  );
  return path.join(folder, "run.recording");
}
