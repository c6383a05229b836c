/** The folders in which Maven and Gradle keep what they have downloaded. */
import { entriesOrNone, isFile } from "../../host/files";
import { path } from "../../host/paths";
import { environment, homedir } from "../../host/system";
import { memoize } from "../memoize";
import { classifierOf, type Coordinates, type Dependency } from "./dependency";
import { allows, compareVersions, isExact } from "./versions";

export interface Repository {
  versions(coordinates: Coordinates): string[];
  /** One of the files of a version, by its name. */
  file(coordinates: Required<Coordinates>, name: string): string | undefined;
}

/** `ending` is what follows the version in the file's name: `.pom`, `-tests.jar`. */
export function fileOf(repository: Repository, coordinates: Required<Coordinates>, ending: string): string | undefined {
  return repository.file(coordinates, `${coordinates.artifact}-${coordinates.version}${ending}`);
}

/** Coordinates come from build files, and must not lead out of the repository. */
function areNames(...parts: string[]): boolean {
  return parts.every((part) => part !== ".." && !/[/\\]/.test(part));
}

export function mavenRepository(root: string): Repository {
  const folderOf = ({ group, artifact }: Coordinates): string => path.join(root, ...group.split("."), artifact);
  const [list, exists] = [memoize(namesIn), memoize(isFile)];
  return {
    versions: (coordinates) => (areNames(coordinates.group, coordinates.artifact) ? list(folderOf(coordinates)) : []),
    file(coordinates, name) {
      const { group, artifact, version } = coordinates;
      const file = path.join(folderOf(coordinates), version, name);
      return areNames(group, artifact, version, name) && exists(file) ? file : undefined;
    },
  };
}

export function gradleUserHome(): string {
  return path.resolve(environment.GRADLE_USER_HOME || path.join(homedir(), ".gradle"));
}

/** Each file is in a folder of its own, named by its hash. */
export function gradleCache(): Repository {
  const root = path.join(gradleUserHome(), "caches", "modules-2", "files-2.1");
  const list = memoize(namesIn);
  return {
    versions: ({ group, artifact }) => (areNames(group, artifact) ? list(path.join(root, group, artifact)) : []),
    file({ group, artifact, version }, name) {
      if (!areNames(group, artifact, version)) return undefined;
      const folder = path.join(root, group, artifact, version);
      const hash = list(folder).find((candidate) => list(path.join(folder, candidate)).includes(name));
      return hash && path.join(folder, hash, name);
    },
  };
}

export function combineRepositories(first: Repository, second: Repository): Repository {
  return {
    versions: (coordinates) => [...new Set([...first.versions(coordinates), ...second.versions(coordinates)])],
    file: (coordinates, name) => first.file(coordinates, name) ?? second.file(coordinates, name),
  };
}

export function jarOf(repository: Repository, dependency: Dependency, version: string): string | undefined {
  if (dependency.type === "pom") return undefined;
  const classifier = classifierOf(dependency);
  return fileOf(repository, { ...dependency, version }, classifier === "" ? ".jar" : `-${classifier}.jar`);
}

/** An exact version as it is. Otherwise the newest that is allowed: one with a jar, if there is any. */
export function chooseVersion(repository: Repository, dependency: Dependency): string | undefined {
  if (isExact(dependency.version)) return dependency.version;
  const allowed = repository.versions(dependency).filter((version) => allows(dependency.version, version));
  allowed.sort(compareVersions);
  return (
    allowed.findLast((version) => jarOf(repository, dependency, version)) ??
    allowed.findLast((version) =>
      [".pom", ".module"].some((end) => fileOf(repository, { ...dependency, version }, end)),
    )
  );
}

function namesIn(folder: string): string[] {
  return entriesOrNone(folder).map(({ name }) => name);
}
