/** One pom as it is written, before inheritance and properties. */
import { path } from "../../host/paths";
import type { Problem } from "../../protocol/report";
import type { Coordinates, Dependency } from "../artifacts/dependency";
import { allows, isExact } from "../artifacts/versions";
import { memoize } from "../memoize";
import { childOf, childrenOf, type Element, readXml, textOf } from "./xml";

/** The JDK that profiles are activated for: the one whose signatures ship. */
const ASSUMED_JDK = "25";

export interface Pom extends Coordinates {
  file: string;
  parent?: Coordinates & { file?: string };
  properties: Map<string, string>;
  dependencies: Dependency[];
  managed: Dependency[];
  modules: string[];
  /** Its `<build>` elements, the strongest first. */
  builds: Element[];
  /** Where the artifact has moved. */
  relocation?: Partial<Coordinates>;
}

/** Nothing if the file is absent or malformed. Each file is read, and reported, once. */
export type PomReader = (file: string) => Pom | undefined;

export function createPomReader(problems: Problem[]): PomReader {
  return memoize((file: string) => {
    const project = readXml(file, problems);
    return project && readProject(project, file);
  });
}

function readProject(project: Element, file: string): Pom {
  const parent = readParent(childOf(project, "parent"), file);
  const profiles = childrenOf(childOf(project, "profiles"));
  const parts = [project, ...activeProfiles(profiles)];
  const listed = (owners: Element[], name: string): NonNullable<Element>[] =>
    owners.flatMap((owner) => childrenOf(childOf(owner, name)));
  const management = parts.map((part) => childOf(part, "dependencyManagement"));
  const relocation = childOf(childOf(project, "distributionManagement"), "relocation");
  const { group, artifact = "", version } = readCoordinates(project);
  return {
    file,
    group: group ?? parent?.group ?? "",
    artifact,
    version: version ?? parent?.version,
    parent,
    properties: new Map(listed(parts, "properties").map(({ name, text }) => [name, text.trim()])),
    dependencies: listed(parts, "dependencies").map(readDependency),
    managed: listed(management, "dependencies").map(readDependency),
    modules: ["modules", "subprojects"]
      .flatMap((name) => listed([project, ...profiles], name))
      .map(({ text }) => text.trim()),
    builds: parts.flatMap((part) => childOf(part, "build") ?? []).reverse(),
    relocation: relocation && readCoordinates(relocation),
  };
}

function readCoordinates(element: Element): Partial<Coordinates> {
  return {
    group: textOf(element, "groupId"),
    artifact: textOf(element, "artifactId"),
    version: textOf(element, "version"),
  };
}

function readParent(parent: Element, childFile: string): Pom["parent"] {
  if (!parent) return undefined;
  const { group = "", artifact = "", version } = readCoordinates(parent);
  // An empty `<relativePath/>` turns the search on disk off.
  const relativePath = childOf(parent, "relativePath")?.text.trim().replaceAll("\\", "/") ?? "..";
  const place = path.resolve(path.dirname(childFile), relativePath);
  const file = place.endsWith(".xml") ? place : path.join(place, "pom.xml");
  return { group, artifact, version, file: relativePath === "" ? undefined : file };
}

function readDependency(element: Element): Dependency {
  const { group = "", artifact = "", version } = readCoordinates(element);
  return {
    group,
    artifact,
    version,
    classifier: textOf(element, "classifier"),
    type: textOf(element, "type"),
    scope: textOf(element, "scope"),
    optional: textOf(element, "optional") === "true",
    systemPath: textOf(element, "systemPath"),
    exclusions: childrenOf(childOf(element, "exclusions"))
      .map(readCoordinates)
      .map(({ group = "*", artifact = "*" }) => `${group}:${artifact}`),
  };
}

/** Those of a build with no options. The default ones count only while no other is active. */
function activeProfiles(profiles: Element[]): Element[] {
  const triggered = profiles.filter((profile) => {
    const conditions = childrenOf(childOf(profile, "activation")).filter(({ name }) => name !== "activeByDefault");
    return conditions.length > 0 && conditions.every(holds);
  });
  if (triggered.length > 0) return triggered;
  return profiles.filter((profile) => textOf(childOf(profile, "activation"), "activeByDefault") === "true");
}

function holds(condition: NonNullable<Element>): boolean {
  if (condition.name === "property") return (textOf(condition, "value") ?? textOf(condition, "name"))?.[0] === "!";
  if (condition.name !== "jdk") return false;
  const request = condition.text.trim();
  if (request.startsWith("!")) return !ASSUMED_JDK.startsWith(request.slice(1));
  return isExact(request) ? ASSUMED_JDK.startsWith(request) : allows(request, ASSUMED_JDK);
}
