/** Maven's effective pom: parents merged, properties filled in, BOMs imported. */
import { path } from "../../host/paths";
import { type Coordinates, type Dependency, keyOf, nameOf } from "../artifacts/dependency";
import type { Artifact } from "../artifacts/graph";
import { chooseVersion, fileOf, jarOf, type Repository } from "../artifacts/repository";
import { interpolate } from "./interpolate";
import type { Pom, PomReader } from "./pom";

export interface Model {
  version: string;
  dependencies: Dependency[];
  /** `dependencyManagement` by `keyOf`: its own, then that of each BOM. */
  management: Map<string, Dependency>[];
}

/** A pom with its parents. */
export interface Lineage {
  /** The pom itself first. */
  poms: Pom[];
  /** Whether all its parents were found. */
  isComplete: boolean;
  property: (name: string) => string | undefined;
  /** Puts in the values of properties. */
  fill: (text: string) => string;
}

export interface PomSource {
  /** Whether the path that one pom gives for its parent may be followed. */
  mayOpen: (file: string) => boolean;
  /** The properties that overrule those of a pom. */
  givenProperties?: (pom: Pom) => Map<string, string> | undefined;
  readPom: PomReader;
  repository: Repository;
  /** The pom of the workspace with this group and artifact that is closest to the pom that asks. */
  workspacePom?: (name: string, from: Pom) => Pom | undefined;
}

export function managedBy(management: Model["management"], dependency: Dependency): Dependency | undefined {
  const key = keyOf(dependency);
  return management.find((entries) => entries.has(key))?.get(key);
}

export class Models {
  /** A pom that is still being worked on has no model, which ends a circle of imports. */
  private readonly models = new Map<Pom, Model | undefined>();

  constructor(private readonly source: PomSource) {}

  of(pom: Pom | undefined): Model | undefined {
    if (!pom) return undefined;
    if (!this.models.has(pom)) {
      this.models.set(pom, undefined);
      this.models.set(pom, this.build(pom));
    }
    return this.models.get(pom);
  }

  downloadedPom(coordinates: Coordinates): Pom | undefined {
    const { repository, readPom } = this.source;
    const version = chooseVersion(repository, { ...coordinates, type: "pom", exclusions: [] });
    const file = version && fileOf(repository, { ...coordinates, version }, ".pom");
    return file ? readPom(file) : undefined;
  }

  downloadedArtifact(dependency: Dependency): Artifact | undefined {
    const version = chooseVersion(this.source.repository, dependency);
    if (version === undefined) return undefined;
    const jar = jarOf(this.source.repository, dependency, version);
    const pom = this.downloadedPom({ ...dependency, version });
    if (jar || !pom?.relocation) return { jar, dependencies: this.of(pom)?.dependencies ?? [] };
    const { group = pom.group, artifact = pom.artifact, version: movedVersion = version } = pom.relocation;
    return { dependencies: [{ group, artifact, version: movedVersion, exclusions: [] }] };
  }

  private build(pom: Pom): Model {
    const { poms, fill } = this.lineageOf(pom);
    const inherit = (list: "dependencies" | "managed"): Map<string, Dependency> => {
      const merged = new Map<string, Dependency>();
      for (const ancestor of poms) {
        // Within one pom the last declaration counts.
        const own = new Map(ancestor[list].map((entry) => fillIn(entry, fill)).map((entry) => [keyOf(entry), entry]));
        for (const [key, entry] of own) if (!merged.has(key)) merged.set(key, entry);
      }
      return merged;
    };
    const managed = inherit("managed");
    const boms = [...managed.values()].filter(({ scope }) => scope === "import");
    const imported = boms.flatMap((bom) => this.of(this.referencedPom(bom, pom))?.management ?? []);
    const management = [...new Set([managed, ...imported])];
    return {
      version: fill(pom.version ?? ""),
      management,
      dependencies: [...inherit("dependencies").values()].map((own) => withDefaults(own, managedBy(management, own))),
    };
  }

  lineageOf(pom: Pom): Lineage {
    const lineage = new Set([pom]);
    for (const child of lineage) {
      const parent = this.parentOf(child);
      if (parent) lineage.add(parent);
    }
    const poms = [...lineage];
    const given = this.source.givenProperties?.(pom);
    const property = (name: string): string | undefined => given?.get(name) ?? propertyOf(poms, name);
    return { poms, isComplete: !poms.at(-1)?.parent, property, fill: (text) => interpolate(text, property) };
  }

  private parentOf(child: Pom): Pom | undefined {
    const { parent } = child;
    if (!parent) return undefined;
    const nearby =
      parent.file !== undefined && this.source.mayOpen(parent.file) ? this.source.readPom(parent.file) : undefined;
    // From Maven 4 on, a parent on disk need not be named.
    const isNearby = nearby && (parent.artifact === "" || nameOf(nearby) === nameOf(parent));
    return this.referencedPom(parent, child, isNearby ? nearby : undefined);
  }

  /** A pom on disk wins, unless another version is asked for and that one has been downloaded. */
  private referencedPom(wanted: Coordinates, from: Pom, nearby?: Pom): Pom | undefined {
    const local = nearby ?? this.source.workspacePom?.(nameOf(wanted), from);
    const isWanted = local && (!wanted.version || local.version === wanted.version || local.version?.includes("${"));
    return isWanted ? local : (this.downloadedPom(wanted) ?? local);
  }
}

function propertyOf(lineage: Pom[], name: string): string | undefined {
  const [pom] = lineage;
  const declared = lineage.find(({ properties }) => properties.has(name))?.properties.get(name);
  const field = name.replace(/^(project|pom)\./, "");
  return field === name ? (declared ?? fieldOf(pom, field)) : (fieldOf(pom, field) ?? declared);
}

function fieldOf(pom: Pom, field: string): string | undefined {
  const owner = field.startsWith("parent.") ? pom.parent : pom;
  switch (field.replace(/^parent\./, "")) {
    case "groupId":
      return owner?.group;
    case "artifactId":
      return owner?.artifact;
    case "version":
      return owner?.version;
    case "basedir":
      return owner?.file && path.dirname(owner.file);
    default:
      return undefined;
  }
}

function fillIn(dependency: Dependency, fill: (text: string) => string): Dependency {
  const filled = { ...dependency, exclusions: dependency.exclusions.map(fill) };
  for (const field of ["group", "artifact", "version", "classifier", "type", "scope", "systemPath"] as const) {
    const text = dependency[field];
    if (text !== undefined) filled[field] = fill(text);
  }
  return filled;
}

function withDefaults(own: Dependency, managed: Dependency | undefined): Dependency {
  if (!managed) return own;
  return {
    ...own,
    version: own.version ?? managed.version,
    scope: own.scope ?? managed.scope,
    systemPath: own.systemPath ?? managed.systemPath,
    exclusions: own.exclusions.length > 0 ? own.exclusions : managed.exclusions,
  };
}
