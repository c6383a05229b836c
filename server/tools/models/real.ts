/** What the real classes do in each operation, as a debugger sees it. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { type Jdk, projectRoot } from "../support/tools";
import type { RealAccess } from "./agreement";

const source = (name: string): string => path.join(projectRoot, "server/tools/models", `${name}.java`);
export const OPERATIONS = source("Operations");

function parseAccess(text: string): RealAccess {
  const [op, location, type, flag] = text.split(" ");
  return text === "?" ? "hidden" : { key: `${op} ${location}`, type, isStatic: flag === "static" };
}

/** By the operation's name. */
export function realAccesses(jdk: Jdk): Map<string, RealAccess[]> {
  const classes = mkdtempSync(path.join(tmpdir(), "models-"));
  try {
    execFileSync(jdk.javac, ["-d", classes, OPERATIONS, source("Driver"), source("StepThrough")]);
    const output = execFileSync(jdk.java, ["-cp", classes, "StepThrough", classes], {
      encoding: "utf8",
      maxBuffer: 1 << 26,
    });
    const rows = output
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split("\t"));
    return new Map(rows.map(([name, ...accesses]) => [name, accesses.map(parseAccess)]));
  } finally {
    rmSync(classes, { recursive: true, force: true });
  }
}
