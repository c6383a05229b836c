export interface Coordinates {
  group: string;
  artifact: string;
  /** May be a range, or one of Gradle's dynamic versions. */
  version?: string;
}

/** In Maven's terms, which Gradle shares for what it downloads. */
export interface Dependency extends Coordinates {
  classifier?: string;
  type?: string;
  scope?: string;
  optional?: boolean;
  systemPath?: string;
  /** `group:artifact`, where either may be `*`. */
  exclusions: string[];
}

export function nameOf({ group, artifact }: Coordinates): string {
  return `${group}:${artifact}`;
}

export function classifierOf({ classifier, type }: Dependency): string {
  return classifier ?? (type === "test-jar" ? "tests" : "");
}

/** Two dependencies with one key are versions of the same thing. */
export function keyOf(dependency: Dependency): string {
  return `${nameOf(dependency)}:${dependency.type === "pom" ? "pom" : classifierOf(dependency)}`;
}
