/** Turns a client's folders and settings into what a session and the adapters go by. */
import type { Problem } from "../protocol/report";
import { DEFAULT_SETTINGS, type Settings } from "../protocol/settings";
import { readProjectSettings, readSettings } from "../workspace/settings";
import { pathOf } from "./convert";

const HOVERS = ["method", "access", "field", "class", "condition"] as const;
const LENSES = ["warning", "affinity"] as const;

export type Hovers = Record<(typeof HOVERS)[number], boolean>;
export type Lenses = Record<(typeof LENSES)[number], boolean>;

export interface Configuration {
  roots: string[];
  settings: Settings;
  /** Apart from the settings, since a session loads it separately. */
  profile?: string;
  hovers: Hovers;
  lenses: Lenses;
  /** In project files. */
  problems: Problem[];
}

function switches<Name extends string>(names: readonly Name[], written: unknown): Record<Name, boolean> {
  const given = (written ?? {}) as Record<string, unknown>;
  return Object.fromEntries(names.map((name) => [name, given[name] !== false])) as Record<Name, boolean>;
}

/** `section` is whatever the user wrote: a value that is missing or wrong takes its default. A project file overrides it. */
export function readConfiguration(folderUris: string[], section: unknown, isTrusted = true): Configuration {
  const roots = folderUris.flatMap((uri) => pathOf(uri) ?? []);
  const written = (section ?? {}) as Record<string, unknown>;
  const project = readProjectSettings(roots);
  // Paths could name any file on this machine or its network.
  if (!isTrusted) for (const name of ["classpath", "profile"] as const) delete project.settings[name];
  const { profile, ...settings } = {
    ...DEFAULT_SETTINGS,
    ...readSettings(written, roots).settings,
    ...project.settings,
  };
  return {
    roots,
    settings,
    profile,
    hovers: switches(HOVERS, written.hovers),
    lenses: switches(LENSES, written.lenses),
    problems: project.problems,
  };
}
