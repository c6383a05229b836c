/** Real libraries at pinned versions, fetched through Maven into `.cache/corpus/`. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { unpackSources } from "./sources";
import { cacheRoot, requireProgram } from "./tools";

export interface Library {
  /** `group:artifact:version` */
  coordinates: string;
  /** What its sources need and Maven does not pass on: its optional and provided dependencies. */
  compileOnly?: string[];
  /** Kept out of default runs, so that its score tells how the analyser does on code that it was not fixed against. */
  heldOut?: true;
}

const LOMBOK = "org.projectlombok:lombok:1.18.42";

export const LIBRARIES: Record<string, Library> = {
  // Deep generics, anonymous and inner classes.
  guava: { coordinates: "com.google.guava:guava:33.4.8-jre" },
  // Class hierarchies and overloads, partly in its dependencies.
  jackson: { coordinates: "com.fasterxml.jackson.core:jackson-databind:2.18.3" },
  // Arrays, loops and asserts.
  lucene: { coordinates: "org.apache.lucene:lucene-core:10.2.1" },
  // Lambdas whose types are all inferred.
  vavr: { coordinates: "io.vavr:vavr:0.10.6" },
  // Records, patterns, switch expressions and streams.
  trino: {
    coordinates: "io.trino:trino-spi:476",
    compileOnly: [
      "com.google.errorprone:error_prone_annotations:2.38.0",
      "jakarta.annotation:jakarta.annotation-api:3.0.0",
    ],
  },
  // Hand-written logic that uses Lombok's constructors and loggers.
  logbook: {
    coordinates: "org.zalando:logbook-core:3.12.2",
    compileOnly: [LOMBOK, "com.google.code.findbugs:jsr305:3.0.2", "com.google.gag:gag:1.0.1"],
  },
  // Data classes that are nearly all Lombok: getters, setters and builders.
  telegram: { coordinates: "org.telegram:telegrambots-meta:9.0.0", compileOnly: [LOMBOK] },
  jgit: { coordinates: "org.eclipse.jgit:org.eclipse.jgit:7.2.1.202505142326-r", heldOut: true },
};

export interface FetchedLibrary {
  /** Holds everything below, and has room for what is derived from it. */
  home: string;
  sources: string;
  /** The library as its authors compiled it. */
  jar: string;
  dependencies: string[];
}

const COPY_DEPENDENCIES = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies";

function pomFor({ coordinates, compileOnly = [] }: Library): string {
  const dependencies = [coordinates, `${coordinates}:sources`, ...compileOnly].map((dependency) => {
    const tags = ["groupId", "artifactId", "version", "classifier"];
    const parts = dependency.split(":").map((part, index) => `<${tags[index]}>${part}</${tags[index]}>`);
    return `    <dependency>${parts.join("")}</dependency>`;
  });
  return `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>corpus</groupId><artifactId>corpus</artifactId><version>1</version>
  <dependencies>
${dependencies.join("\n")}
  </dependencies>
</project>
`;
}

function download(library: Library, home: string, jars: string): void {
  const maven = requireProgram("mvn", "apt-get install maven");
  process.stderr.write(`Downloading ${library.coordinates}\n`);
  rmSync(jars, { recursive: true, force: true });
  mkdirSync(home, { recursive: true });
  writeFileSync(path.join(home, "pom.xml"), pomFor(library));
  const run = spawnSync(maven, ["-B", "-q", COPY_DEPENDENCIES, `-DoutputDirectory=${jars}`], {
    cwd: home,
    encoding: "utf8",
  });
  rmSync(path.join(home, "pom.xml"));
  if (run.status !== 0) throw new Error(`Maven could not fetch ${library.coordinates}:\n${run.stdout}${run.stderr}`);
}

export function fetchLibrary(library: Library): FetchedLibrary {
  const [, artifact, version] = library.coordinates.split(":");
  const stem = `${artifact}-${version}`;
  const home = path.join(cacheRoot, "corpus", stem);
  const jars = path.join(home, "jars");
  const sources = path.join(home, "sources");
  if (!existsSync(sources)) {
    download(library, home, jars);
    unpackSources(path.join(jars, `${stem}-sources.jar`), sources);
  }
  const dependencies = readdirSync(jars)
    .filter((name) => name.endsWith(".jar") && !name.startsWith(stem))
    .map((name) => path.join(jars, name));
  return { home, sources, jar: path.join(jars, `${stem}.jar`), dependencies };
}
