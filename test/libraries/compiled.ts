import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll } from "vitest";
import type { Jdk } from "../../server/tools/support/tools";

/** A folder that lasts as long as the test file. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(os.tmpdir(), "libraries-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Compiles into `folder/classes`. Returns the class files by their path there. */
export function compile(jdk: Jdk, folder: string, sources: Record<string, string>) {
  const files = Object.entries(sources).map(([name, text]) => {
    const file = path.join(folder, "src", name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
    return file;
  });
  const classes = path.join(folder, "classes");
  execFileSync(jdk.javac, ["-encoding", "UTF-8", "-d", classes, ...files]);
  const names = readdirSync(classes, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".class"));
  return Object.fromEntries(
    names.sort().map((name) => [name.replaceAll(path.sep, "/"), readFileSync(path.join(classes, name))]),
  );
}
