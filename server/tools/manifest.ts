/** Writes the settings into package.json, which an editor reads without running any of our code. */
import { readFileSync, writeFileSync } from "node:fs";
import { MANIFEST_SETTINGS } from "./settings-schemas";

const manifest = JSON.parse(readFileSync("package.json", "utf8")) as {
  contributes: { configuration: { properties: object } };
};
manifest.contributes.configuration.properties = MANIFEST_SETTINGS;
writeFileSync("package.json", `${JSON.stringify(manifest, null, 2)}\n`);
