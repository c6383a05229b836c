import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { readConfiguration } from "../../server/src/lsp/configuration";
import { MANIFEST_SETTINGS } from "../../server/tools/settings-schemas";

const { properties } = manifest.contributes.configuration;

test("package.json has the current settings", () => {
  expect(properties, "run `npm run manifest`").toEqual(MANIFEST_SETTINGS);
});

test("the defaults that an editor sends mean the same as no settings", () => {
  const section = Object.fromEntries(
    Object.entries(properties).map(([name, each]) => [name.split(".")[1], each.default]),
  );
  expect(readConfiguration([], section)).toEqual(readConfiguration([], undefined));
});

test("the walkthrough's pictures exist", () => {
  const images = manifest.contributes.walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.image));
  expect(images.filter((image) => !existsSync(new URL(`../../${image}`, import.meta.url)))).toEqual([]);
});
