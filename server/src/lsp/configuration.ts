/** Turns a client's folders and settings into what a session is configured with. */
import { existsSync } from "node:fs";
import path from "node:path";
import { RULE_NAMES } from "../protocol/findings";
import { JVMS } from "../protocol/jvm";
import { DEFAULT_SETTINGS, FIELD_FILTERS, MAX_DEPTH, MODELS, type Settings } from "../protocol/settings";
import { pathOf } from "./convert";

export interface Configuration {
  roots: string[];
  settings: Settings;
  /** Apart from the settings, since a session loads it separately. */
  profile?: string;
}

/** `section` is whatever the user wrote: a value that is missing or wrong takes its default. */
export function readConfiguration(folderUris: string[], section: unknown): Configuration {
  const roots = folderUris.flatMap((uri) => pathOf(uri) ?? []);
  const written = (section ?? {}) as Partial<Record<keyof Settings, unknown>>;
  const { fields, model, depth, classpath, profile, jvm, compressedOops, restrictContended } = written;
  const entries: unknown[] = Array.isArray(classpath) ? classpath : [];
  const disabled: unknown[] = Array.isArray(written.disabledRules) ? written.disabledRules : [];
  return {
    roots,
    settings: {
      fields: FIELD_FILTERS.find((choice) => choice === fields) ?? DEFAULT_SETTINGS.fields,
      model: MODELS.find((choice) => choice === model) ?? DEFAULT_SETTINGS.model,
      depth: isCount(depth) ? Math.min(depth, MAX_DEPTH) : DEFAULT_SETTINGS.depth,
      classpath: entries.flatMap((entry) => locate(entry, roots)),
      disabledRules: RULE_NAMES.filter((rule) => disabled.includes(rule)),
      jvm: JVMS.find((choice) => choice === String(jvm)) ?? DEFAULT_SETTINGS.jvm,
      compressedOops: compressedOops !== false,
      restrictContended: restrictContended !== false,
    },
    profile: locate(profile, roots).at(0),
  };
}

function isCount(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0;
}

/** The places that a path may mean. */
export function locate(entry: unknown, roots: string[]): string[] {
  if (typeof entry !== "string" || entry === "") return [];
  if (path.isAbsolute(entry)) return [entry];
  const candidates = roots.map((root) => path.resolve(root, entry));
  const found = candidates.filter((candidate) => existsSync(candidate));
  // An entry that is nowhere stays in, for the session to report.
  return found.length > 0 ? found : candidates.slice(0, 1);
}
