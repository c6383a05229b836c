/** Builds the Java agent into server/dist. Without a JDK or Maven it says so, and the rest of the build goes on. */
import { copyFileSync, mkdirSync, readdirSync, renameSync, statSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import spawn from "cross-spawn";

const NAME = "oopredict-recorder.jar";
const folder = path.dirname(fileURLToPath(import.meta.url));
const jar = path.join(folder, "../dist", NAME);

const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function isUpToDate() {
  const sources = readdirSync(path.join(folder, "src"), { recursive: true }).map((name) => path.join("src", name));
  return ["pom.xml", ...sources].every((source) => modified(path.join(folder, source)) < modified(jar));
}

function missingTools() {
  const javac = process.env.JAVA_HOME ? path.join(process.env.JAVA_HOME, "bin", "javac") : "javac";
  // javac 8 has no --version.
  if (spawn.sync(javac, ["--version"]).status !== 0) return "a JDK (11 or later)";
  return spawn.sync("mvn", ["--version"]).status === 0 ? undefined : "Maven";
}

function buildAgent() {
  if (isUpToDate()) return;
  const missing = missingTools();
  if (missing) {
    process.stderr.write(`The recorder was not built: it needs ${missing}. All but "oopredict record" works.\n`);
    return;
  }
  // Standard output belongs to npm, which may be printing JSON.
  const maven = spawn.sync("mvn", ["--batch-mode", "--quiet", "package"], { cwd: folder, stdio: ["ignore", 2, 2] });
  if (maven.status !== 0) throw new Error("Maven could not build the recorder.");
  mkdirSync(path.dirname(jar), { recursive: true });
  // A running JVM may have the old jar open.
  copyFileSync(path.join(folder, "target", NAME), `${jar}.tmp`);
  renameSync(`${jar}.tmp`, jar);
}

/** Lets a runtime image without java.instrument start, wherever in a recorded command it is. */
function buildFallback() {
  const source = path.join(folder, "src/main/c/fallback.c");
  const library = path.join(folder, "../dist/fallback/libinstrument.so");
  if (process.platform !== "linux" || modified(source) < modified(library)) return;
  const built = path.join(folder, "../dist/libinstrument.tmp");
  mkdirSync(path.dirname(built), { recursive: true });
  const cc = spawn.sync("cc", ["-shared", "-fPIC", "-Os", "-o", built, source, "-ldl"], { stdio: ["ignore", 2, 2] });
  if (cc.status !== 0) {
    process.stderr.write(
      'Without a C compiler, "oopredict record" can\'t let forks start that lack java.instrument.\n',
    );
    return;
  }
  mkdirSync(path.dirname(library), { recursive: true });
  renameSync(built, library);
}

export function buildRecorder() {
  buildAgent();
  buildFallback();
}
