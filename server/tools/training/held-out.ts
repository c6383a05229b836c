/** The models that were each trained without one program. Accuracy is only ever reported with these. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { ModelData } from "../../src/odds/model";
import { cacheRoot } from "../support/tools";

const file = path.join(cacheRoot, "training", "held-out.json");

export function saveHeldOutModels(models: Record<string, ModelData>): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(models));
}

export function heldOutModels(): Record<string, ModelData> {
  if (!existsSync(file)) throw new Error(`${file} is missing. Make it with: npm run train`);
  return JSON.parse(readFileSync(file, "utf8")) as Record<string, ModelData>;
}
