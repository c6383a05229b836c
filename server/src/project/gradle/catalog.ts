/** Version catalogs: `gradle/libs.versions.toml` and its siblings. */
import { parse } from "smol-toml";
import type { Problem } from "../../protocol/report";
import type { Dependency } from "../artifacts/dependency";
import { buildFileProblem, entriesOrNone, readText } from "../../host/files";
import { path } from "../../host/paths";

const CATALOG_ENDING = ".versions.toml";

/** Keys are accessors as scripts write them: `libs.slf4j.api`, `libs.bundles.testing`, `libs.versions.guava`. */
export interface Catalogs {
  libraries: Map<string, Dependency[]>;
  versions: Map<string, string>;
}

export function readCatalogs(buildRoot: string, problems: Problem[]): Catalogs {
  const catalogs: Catalogs = { libraries: new Map(), versions: new Map() };
  const folder = path.join(buildRoot, "gradle");
  for (const { name } of entriesOrNone(folder).filter(({ name }) => name.endsWith(CATALOG_ENDING))) {
    const file = path.join(folder, name);
    try {
      addCatalog(name.slice(0, -CATALOG_ENDING.length), parse(readText(file)), catalogs);
    } catch (error) {
      problems.push(buildFileProblem(file, error as Error));
    }
  }
  return catalogs;
}

export function accessorOf(...parts: string[]): string {
  return parts.join(".").replace(/[-_]/g, ".");
}

/** `group:artifact[:version[:classifier]][@type]`. */
export function parseCoordinates(text: string): Dependency | undefined {
  const match = /^([\w.-]+):([\w.-]+)(?::([^:@]*))?(?::([\w.-]+))?(?:@(\w+))?$/.exec(text);
  if (!match) return undefined;
  const [, group, artifact, version, classifier, type] = match;
  return { group, artifact, version: version?.replace(/!!.*/, ""), classifier, type, exclusions: [] };
}

function addCatalog(name: string, catalog: Record<string, unknown>, { libraries, versions }: Catalogs): void {
  for (const [alias, entry] of Object.entries(tableOf(catalog.versions))) {
    versions.set(accessorOf(name, "versions", alias), versionOf(entry) ?? "");
  }
  for (const [alias, entry] of Object.entries(tableOf(catalog.libraries))) {
    const { module, group, name: artifact, version } = tableOf(entry);
    const library = parseCoordinates(stringOf(entry) ?? stringOf(module) ?? `${stringOf(group)}:${stringOf(artifact)}`);
    if (!library) continue;
    const reference = stringOf(tableOf(version).ref);
    library.version ??= reference ? versions.get(accessorOf(name, "versions", reference)) : versionOf(version);
    libraries.set(accessorOf(name, alias), [library]);
  }
  for (const [alias, members] of Object.entries(tableOf(catalog.bundles))) {
    const aliases = Array.isArray(members) ? members.map(String) : [];
    const bundle = aliases.flatMap((member) => libraries.get(accessorOf(name, member)) ?? []);
    libraries.set(accessorOf(name, "bundles", alias), bundle);
  }
}

function versionOf(entry: unknown): string | undefined {
  const { prefer, require, strictly } = tableOf(entry);
  return stringOf(entry) ?? stringOf(prefer) ?? stringOf(require) ?? stringOf(strictly);
}

function tableOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
