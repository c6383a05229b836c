/** The folders in which Maven and Gradle keep what they have downloaded. */
import os from "node:os";
import path from "node:path";
import type { Problem } from "../../../protocol/report";
import { entriesOrNone, isFile } from "../../files";
import { interpolate } from "../maven/interpolate";
import { readXml, textOf } from "../maven/xml";
import { memoize } from "../memoize";
import { classifierOf, type Coordinates, type Dependency } from "./dependency";
import { allows, compareVersions, isExact } from "./versions";

export interface Repository {
  versions(coordinates: Coordinates): string[];
  /** `ending` is what follows the version in the file's name: `.pom`, `-tests.jar`. */
  file(coordinates: Required<Coordinates>, ending: string): string | undefined;
}

export function mavenRepository(problems: Problem[]): Repository {
  const home = path.join(os.homedir(), ".m2");
  const configured = textOf(readXml(path.join(home, "settings.xml"), problems), "localRepository");
  const property = (name: string): string | undefined => (name === "user.home" ? os.homedir() : undefined);
  const root = configured ? path.resolve(interpolate(configured, property)) : path.join(home, "repository");
  const folderOf = ({ group, artifact }: Coordinates): string => path.join(root, ...group.split("."), artifact);
  const [list, exists] = [memoize(namesIn), memoize(isFile)];
  return {
    versions: (coordinates) => list(folderOf(coordinates)),
    file(coordinates, ending) {
      const { artifact, version } = coordinates;
      const file = path.join(folderOf(coordinates), version, `${artifact}-${version}${ending}`);
      return exists(file) ? file : undefined;
    },
  };
}

export function gradleUserHome(): string {
  return path.resolve(process.env.GRADLE_USER_HOME || path.join(os.homedir(), ".gradle"));
}

/** Each file is in a folder of its own, named by its hash. */
export function gradleCache(): Repository {
  const root = path.join(gradleUserHome(), "caches", "modules-2", "files-2.1");
  const list = memoize(namesIn);
  return {
    versions: ({ group, artifact }) => list(path.join(root, group, artifact)),
    file({ group, artifact, version }, ending) {
      const folder = path.join(root, group, artifact, version);
      const name = `${artifact}-${version}${ending}`;
      const hash = list(folder).find((candidate) => list(path.join(folder, candidate)).includes(name));
      return hash && path.join(folder, hash, name);
    },
  };
}

export function combineRepositories(first: Repository, second: Repository): Repository {
  return {
    versions: (coordinates) => [...new Set([...first.versions(coordinates), ...second.versions(coordinates)])],
    file: (coordinates, ending) => first.file(coordinates, ending) ?? second.file(coordinates, ending),
  };
}

export function jarOf(repository: Repository, dependency: Dependency, version: string): string | undefined {
  if (dependency.type === "pom") return undefined;
  const classifier = classifierOf(dependency);
  return repository.file({ ...dependency, version }, classifier === "" ? ".jar" : `-${classifier}.jar`);
}

/** An exact version as it is. Otherwise the newest that is allowed: one with a jar, if there is any. */
export function chooseVersion(repository: Repository, dependency: Dependency): string | undefined {
  if (isExact(dependency.version)) return dependency.version;
  const allowed = repository.versions(dependency).filter((version) => allows(dependency.version, version));
  allowed.sort(compareVersions);
  return (
    allowed.findLast((version) => jarOf(repository, dependency, version)) ??
    allowed.findLast((version) => repository.file({ ...dependency, version }, ".pom"))
  );
}

function namesIn(folder: string): string[] {
  return entriesOrNone(folder).map(({ name }) => name);
}
