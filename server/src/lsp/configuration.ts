/** Turns a client's folders and settings into what a session is configured with. */
import { existsSync } from "node:fs";
import path from "node:path";
import { DEFAULT_SETTINGS, FIELD_FILTERS, MODELS, type Settings } from "../protocol/settings";
import { pathOf } from "./convert";

export interface Configuration {
  roots: string[];
  settings: Settings;
}

/** `section` is whatever the user wrote: a value that is missing or wrong takes its default. */
export function readConfiguration(folderUris: string[], section: unknown): Configuration {
  const roots = folderUris.flatMap((uri) => pathOf(uri) ?? []);
  const { fields, model, classpath } = (section ?? {}) as Partial<Record<keyof Settings, unknown>>;
  const entries: unknown[] = Array.isArray(classpath) ? classpath : [];
  return {
    roots,
    settings: {
      fields: FIELD_FILTERS.find((choice) => choice === fields) ?? DEFAULT_SETTINGS.fields,
      model: MODELS.find((choice) => choice === model) ?? DEFAULT_SETTINGS.model,
      depth: DEFAULT_SETTINGS.depth,
      classpath: entries.flatMap((entry) => (typeof entry === "string" && entry !== "" ? locate(entry, roots) : [])),
    },
  };
}

function locate(entry: string, roots: string[]): string[] {
  if (path.isAbsolute(entry)) return [entry];
  const candidates = roots.map((root) => path.resolve(root, entry));
  const found = candidates.filter((candidate) => existsSync(candidate));
  // An entry that is nowhere stays in, for the session to report.
  return found.length > 0 ? found : candidates.slice(0, 1);
}
