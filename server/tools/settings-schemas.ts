/** The settings as JSON schemas: for the project file, and for the extension's manifest. */
import { EDITOR_SETTINGS, SETTINGS } from "../src/protocol/settings";

const shared = Object.entries(SETTINGS).map(([name, setting]): [string, object] => [
  name,
  Object.fromEntries(Object.entries(setting).filter(([keyword]) => keyword !== "option")),
]);

const editorOnly = Object.entries(EDITOR_SETTINGS).map(([name, { description, switches }]): [string, object] => {
  const each = (schemaOf: (text: string) => unknown): object =>
    Object.fromEntries(Object.entries(switches).map(([key, text]) => [key, schemaOf(text)]));
  const properties = each((text) => ({ type: "boolean", description: text }));
  return [name, { type: "object", properties, additionalProperties: false, default: each(() => true), description }];
});

export const PROJECT_SCHEMA = {
  type: "object",
  properties: { $schema: { type: "string" }, ...Object.fromEntries(shared) },
  additionalProperties: false,
  allowComments: true,
  allowTrailingCommas: true,
};

/** `contributes.configuration.properties`. */
export const MANIFEST_SETTINGS = Object.fromEntries(
  [...editorOnly, ...shared].map(([name, schema], order) => [`oopredictor.${name}`, { ...schema, order }]),
);
