/** Turns a client's folders and settings into what a service and the adapters go by. */
import { DEFAULT_SETTINGS, EDITOR_SETTINGS, type Settings, type Switches } from "../protocol/settings";
import { type Complaint, readProjectSettings, readSettings, unknownName, wrongValue } from "../project/settings";
import { describeProblem, pathOf } from "./convert";

export type Hovers = Switches<"hovers">;
export type Lenses = Switches<"lenses">;

export interface Configuration {
  roots: string[];
  settings: Settings;
  /** Apart from the settings, since a service loads it separately. */
  profile?: Settings["profile"];
  hovers: Hovers;
  lenses: Lenses;
  /** What is wrong in the editor's settings and in project files, each with its place. */
  complaints: string[];
}

function readSwitches<Name extends keyof typeof EDITOR_SETTINGS>(
  setting: Name,
  written: unknown,
  complaints: Complaint[],
): Switches<Name> {
  const names = Object.keys(EDITOR_SETTINGS[setting].switches);
  const on: Record<string, boolean> = Object.fromEntries(names.map((name) => [name, true]));
  if (typeof written !== "object")
    complaints.push(wrongValue(setting, written, `an object with some of ${names.join(", ")}`));
  for (const [name, value] of Object.entries(typeof written === "object" ? written! : {})) {
    if (!Object.hasOwn(on, name)) complaints.push(unknownName(`${setting}.${name}`, names));
    else if (typeof value === "boolean") on[name] = value;
    else complaints.push(wrongValue(`${setting}.${name}`, value, "true or false"));
  }
  return on as Switches<Name>;
}

/** `section` is whatever the user wrote: a value that is missing or wrong takes its default. A project file overrides it. */
export function readConfiguration(folderUris: string[], section: unknown, isTrusted = true): Configuration {
  const roots = folderUris.flatMap((uri) => pathOf(uri) ?? []);
  // Clients send null for what is not set, and `trace` is the language client's own.
  const given = Object.entries(section ?? {}).filter(([name, value]) => value !== null && name !== "trace");
  const { hovers = {}, lenses = {}, ...written } = Object.fromEntries<unknown>(given);
  const { settings: own, complaints } = readSettings(written, roots);
  const project = readProjectSettings(roots);
  // Paths could name any file on this machine or its network.
  if (!isTrusted) for (const name of ["classpath", "profile"] as const) delete project.settings[name];
  const { profile, ...settings } = { ...DEFAULT_SETTINGS, ...own, ...project.settings };
  return {
    roots,
    settings,
    profile,
    hovers: readSwitches("hovers", hovers, complaints),
    lenses: readSwitches("lenses", lenses, complaints),
    complaints: [
      ...complaints.map(({ message }) => `The editor's settings: ${message}`),
      ...project.problems.map(describeProblem),
    ],
  };
}
