/** Finds the outside tools that tests and scripts need. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot = path.resolve(path.dirname(fileURLToPath(import.meta.url)), "../../..");
/** Git-ignored home of everything that is downloaded or unpacked. */
export const cacheRoot = path.join(projectRoot, ".cache");
export const cliPath = path.join(projectRoot, "server/dist/cli.js");

const executableSuffix = process.platform === "win32" ? ".exe" : "";

export interface Jdk {
  home: string;
  /** In full: `25.0.3`. */
  version: string;
  java: string;
  javac: string;
}

export class MissingToolError extends Error {
  constructor(tool: string, installLine: string) {
    super(`${tool} was not found. Install it with: ${installLine}`);
  }
}

export function findOnPath(program: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, program + executableSuffix))
    .find((file) => existsSync(file));
}

const LOCK_POLL_MS = 500;
/** A lock that is older was left by a run that was killed. */
const LOCK_EXPIRES_MS = 300_000;

/** Test files run side by side, and several may want one tool. */
function exclusively<Result>(lock: string, work: () => Result): Result {
  // It returns nothing if the folder was there.
  while (mkdirSync(lock, { recursive: true }) === undefined) {
    if (Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) > LOCK_EXPIRES_MS) break;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOCK_POLL_MS);
  }
  try {
    return work();
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

/** Installs a conda-forge package under `.cache/`, once. Returns its prefix, or nothing if it can't be had. */
function installFromCondaForge(spec: string): string | undefined {
  const prefix = path.join(cacheRoot, "tools", spec.replace(/\W+/g, "-"));
  return exclusively(`${prefix}.lock`, () => {
    if (statSync(path.join(prefix, "conda-meta/history"), { throwIfNoEntry: false })?.size) return prefix;
    const micromamba = findOnPath("micromamba");
    if (!micromamba) return undefined;
    process.stderr.write(`Installing ${spec} into ${prefix}\n`);
    try {
      execFileSync(micromamba, ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", spec], { stdio: "pipe" });
      return prefix;
    } catch (error) {
      process.stderr.write(`${String(error)}\n`);
      return undefined;
    }
  });
}

/** The path of a file below the prefix of a conda-forge package, which is installed on first use. */
export function requireFromCondaForge(spec: string, file = ""): string {
  const prefix = installFromCondaForge(spec);
  if (!prefix) throw new MissingToolError(spec, "micromamba on the PATH, which then fetches it from conda-forge");
  return path.join(prefix, file);
}

function* installedJdkHomes(): Generator<string> {
  if (process.env.JAVA_HOME) yield process.env.JAVA_HOME;
  const javac = findOnPath("javac");
  if (javac) yield path.resolve(realpathSync(javac), "../../..");
  const parents = [
    "/usr/lib/jvm",
    "/Library/Java/JavaVirtualMachines",
    "C:\\Program Files\\Java",
    "C:\\Program Files\\Eclipse Adoptium",
    path.join(homedir(), ".sdkman/candidates/java"),
    path.join(homedir(), ".jdks"),
  ];
  for (const parent of parents.filter((folder) => existsSync(folder))) {
    for (const name of readdirSync(parent)) {
      yield path.join(parent, name);
      yield path.join(parent, name, "Contents/Home");
    }
  }
}

function jdkAmong(homes: Iterable<string>, feature: number): Jdk | undefined {
  for (const home of homes) {
    const program = (name: string): string => path.join(home, "bin", name + executableSuffix);
    const release = path.join(home, "release");
    if (!existsSync(program("javac")) || !existsSync(release)) continue;
    const version = /^JAVA_VERSION="(.+)"/m.exec(readFileSync(release, "utf8"))?.[1];
    if (version && parseInt(version) === feature) {
      return { home, version, java: program("java"), javac: program("javac") };
    }
  }
  return undefined;
}

/** A JDK of this feature version: an installed one, else conda-forge's. Throws `MissingToolError` without either. */
export function requireJdk(feature: number, { withSources = false } = {}): Jdk {
  const homes = [...installedJdkHomes()].filter((home) => !withSources || existsSync(path.join(home, "lib/src.zip")));
  const installed = jdkAmong(homes, feature);
  if (installed) return installed;
  const prefix = installFromCondaForge(`openjdk=${feature}`);
  const fetched = prefix && jdkAmong([path.join(prefix, "lib/jvm"), path.join(prefix, "Library/lib/jvm")], feature);
  if (fetched) return fetched;
  throw new MissingToolError(
    `JDK ${feature}`,
    `micromamba create -y -p DIR -c conda-forge openjdk=${feature} (then set JAVA_HOME=DIR/lib/jvm)`,
  );
}

export function requireProgram(program: string, installLine: string): string {
  const found = findOnPath(program);
  if (!found) throw new MissingToolError(program, installLine);
  return found;
}

export function requireBrowser(): string {
  const browser = ["chromium", "chromium-browser", "google-chrome"].map(findOnPath).find(Boolean);
  if (!browser) throw new MissingToolError("Chromium", "apt-get install chromium");
  return browser;
}

/**
 * The tool that a tier of tests needs, or nothing after a loud notice. With CI=true a missing tool fails instead.
 *
 *     const jdk = toolOrSkip("The javac oracle", () => requireJdk(25));
 *     describe.skipIf(!jdk)(…);
 */
export function toolOrSkip<Tool>(tier: string, requireTool: () => Tool): Tool | undefined {
  try {
    return requireTool();
  } catch (error) {
    if (!(error instanceof MissingToolError) || process.env.CI === "true") throw error;
    // Not through `console`: vitest hides that for a file whose tests are all skipped.
    process.stderr.write(`\n*** SKIPPED: ${tier}. ${error.message}\n\n`);
    return undefined;
  }
}
