export { default as path } from "node:path";
export { fileURLToPath, pathToFileURL } from "node:url";
