/** Collects Java files, each once however many paths lead to it. */
import type { Problem } from "../protocol/report";
import { holdsCopiesOfSources, holdsGeneratedSources, isBuildOutput } from "./build-output";
import {
  childPath,
  type Dirent,
  entriesOrNone,
  fileProblem,
  identityOf,
  isWithin,
  readEntries,
  realPathOf,
  realpathSync,
  statSync,
} from "../host/files";
import { path } from "../host/paths";
import { yieldToEvents } from "../host/system";
import { type IgnoreRules, isIgnored, rulesAbove, rulesInside } from "./ignore-rules";
import { declaresClasses, type Has, type ModuleKind, moduleKindOf, SOURCE_FOLDER } from "./markers";
import { isNeverSource } from "./probe";
import type { Trust } from "./trust";

/** How many folders that the user did not ask for are searched in one walk. */
const MAX_SUPPORTING_FOLDERS = 50_000;
const FOLDERS_BETWEEN_PAUSES = 200;

export type Role = "source" | "supporting";

/** What the walks have found so far. */
export interface Harvest {
  /** By `identityOf`. */
  files: Map<string, { path: string; role: Role }>;
  /** The folders that were walked, by `identityOf`. */
  folders: Map<string, Role>;
  /** The folders that a walk came to from their parent, as opposed to starting there. */
  nested: Set<string>;
  moduleKinds: Map<string, ModuleKind>;
  problems: Problem[];
  mayFollow: Trust["mayOpen"];
}

export interface Walk {
  folder: string;
  projectRoot: string;
  role: Role;
  /** Leaves out the folders inside. */
  shallow?: boolean;
}

interface Place {
  path: string;
  realPath: string;
  isFolder: boolean;
  role: Role;
  rules: IgnoreRules;
  inSourceFolder: boolean;
  /** In build output only the folders of generated sources count, and in those nothing is ignored. */
  area: "project" | "output" | "generated";
}

export function emptyHarvest({ mayOpen }: Trust, problems: Problem[]): Harvest {
  return {
    files: new Map(),
    folders: new Map(),
    nested: new Set(),
    moduleKinds: new Map(),
    problems,
    mayFollow: mayOpen,
  };
}

export function addFile(harvest: Harvest, file: string, role: Role): void {
  const identity = identityOf(file);
  if (outranks(role, harvest.files.get(identity)?.role)) harvest.files.set(identity, { path: file, role });
}

function outranks(role: Role, known: Role | undefined): boolean {
  return known === undefined || (role === "source" && known === "supporting");
}

export async function walkAll(walks: Walk[], harvest: Harvest): Promise<void> {
  // Links wait until the end, so that a file is known by its own path where it has one.
  const links: Place[] = [];
  for (const walk of walks) await walkFrom(startOf(walk), walk.shallow ?? false, links, harvest);
  for (const link of links) await walkFrom(link, false, links, harvest);
}

function startOf({ folder, projectRoot, role }: Walk): Place {
  return {
    path: folder,
    realPath: realPathOf(folder),
    isFolder: true,
    role,
    rules: rulesAbove(folder, projectRoot),
    inSourceFolder: path.relative(projectRoot, folder).split(path.sep).includes(SOURCE_FOLDER),
    area: "project",
  };
}

async function walkFrom(start: Place, shallow: boolean, links: Place[], harvest: Harvest): Promise<void> {
  if (!start.isFolder) return addFile(harvest, start.path, start.role);
  const queue = [start];
  for (const [index, folder] of queue.entries()) {
    const identity = identityOf(folder.path);
    if (!outranks(folder.role, harvest.folders.get(identity))) continue;
    if (start.role === "supporting" && index >= MAX_SUPPORTING_FOLDERS) {
      const message = `Only its first ${MAX_SUPPORTING_FOLDERS} folders were searched, so some names may not resolve.`;
      harvest.problems.push({ ...fileProblem(start.path, message), kind: "limit" });
      return;
    }
    if (!shallow) harvest.folders.set(identity, folder.role);
    for (const { place, isLink } of childrenOf(folder, shallow, harvest)) {
      if (place.isFolder) harvest.nested.add(place.path);
      if (isLink) links.push(place);
      else if (place.isFolder) queue.push(place);
      else addFile(harvest, place.path, place.role);
    }
    if ((index + 1) % FOLDERS_BETWEEN_PAUSES === 0) await yieldToEvents();
  }
}

function* childrenOf(folder: Place, shallow: boolean, harvest: Harvest): Iterable<{ place: Place; isLink: boolean }> {
  const entries = listFolder(folder, harvest.problems);
  const has: Has = (name) => entries.some((entry) => entry.name === name);
  const kind = folder.area === "project" && !shallow ? moduleKindOf(has) : undefined;
  if (kind) harvest.moduleKinds.set(folder.path, kind);
  const inside: Place = {
    ...folder,
    rules: folder.area === "project" ? rulesInside(folder.path, has, folder.rules) : [],
    inSourceFolder: folder.inSourceFolder && kind !== "maven" && kind !== "gradle",
  };
  for (const entry of entries) {
    if (isNeverSource(entry.name) || (entry.isFile() && !declaresClasses(entry.name))) continue;
    if (entry.isSymbolicLink() && !harvest.mayFollow(childPath(folder.path, entry.name))) continue;
    const child = locate(entry, inside, harvest.problems);
    if (!child || (shallow && child.isFolder)) continue;
    const place = classify(child, entry.name, has);
    if (place) yield { place, isLink: entry.isSymbolicLink() };
  }
}

function listFolder(folder: Place, problems: Problem[]): Dirent[] {
  if (folder.role === "supporting") return entriesOrNone(folder.path);
  try {
    return readEntries(folder.path);
  } catch (error) {
    problems.push(fileProblem(folder.path, `This folder can't be read. ${(error as Error).message}`));
    return [];
  }
}

/** Nothing unless the entry is, or links to, a folder or a Java file. */
function locate(entry: Dirent, parent: Place, problems: Problem[]): Place | undefined {
  const file = childPath(parent.path, entry.name);
  try {
    const isLink = entry.isSymbolicLink();
    const target = isLink ? statSync(file) : entry;
    if (!target.isDirectory() && !(target.isFile() && declaresClasses(entry.name))) return undefined;
    const realPath = isLink ? realpathSync.native(file) : childPath(parent.realPath, entry.name);
    if (isLink && isWithin(parent.realPath, realPath)) return undefined;
    return { ...parent, path: file, realPath, isFolder: target.isDirectory() };
  } catch (error) {
    if (parent.role === "source" && declaresClasses(entry.name) && !isIgnored(file, false, parent.rules)) {
      problems.push(fileProblem(file, `This link leads nowhere. ${(error as Error).message}`));
    }
    return undefined;
  }
}

/** Takes a place that still has its parent's standing, and gives it its own. Nothing if it is left out. */
function classify(place: Place, name: string, parentHas: Has): Place | undefined {
  const { isFolder, area } = place;
  const generated = (): Place => ({ ...place, role: "supporting", area: "generated" });
  if (area === "generated") return holdsCopiesOfSources(name) ? undefined : place;
  if (area === "output") return isFolder && holdsGeneratedSources(name) ? generated() : undefined;
  if (isFolder && isBuildOutput(place.path, name, parentHas)) return { ...place, role: "supporting", area: "output" };
  if (!isIgnored(place.path, isFolder, place.rules)) {
    return name === SOURCE_FOLDER ? { ...place, inSourceFolder: true } : place;
  }
  // What is ignored among the sources was generated there, and the rest can't compile without it.
  return place.inSourceFolder || holdsGeneratedSources(name) ? generated() : undefined;
}
