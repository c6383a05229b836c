import { brotliDecompressSync } from "../../host/compression";
import { readFileSync } from "../../host/files";
import { JDK_SIGNATURES } from "../../host/installation";
import type { ClassDeclaration, Library } from "../../symbols/declarations";
import { type JdkIndex, type PackedClass, unpackClass } from "./jdk-format";

const NEWLINE = 0x0a;
/** Large enough for all of the data, which spares joining chunks. */
const CHUNK_SIZE = 4 * 1024 * 1024;

interface Signatures {
  lines: Buffer;
  modules: Map<string, string[]>;
  /** Where each class's line starts, until the class is first asked for. */
  classes: Map<string, number | ClassDeclaration>;
}

let signatures: Signatures | undefined;

const library: Library = {
  find(binaryName) {
    const { lines, classes } = (signatures ??= loadSignatures());
    const known = classes.get(binaryName);
    if (typeof known !== "number") return known;
    const declaration = unpackClass(binaryName, parseLine(lines, known) as PackedClass);
    classes.set(binaryName, declaration);
    return declaration;
  },
  packagesOfModule: (moduleName) => (signatures ??= loadSignatures()).modules.get(moduleName),
};

/** The JDK's API, from the data that ships with the extension. */
export function jdkLibrary(): Library {
  return library;
}

function loadSignatures(): Signatures {
  const lines = brotliDecompressSync(readFileSync(JDK_SIGNATURES), { chunkSize: CHUNK_SIZE });
  const index = parseLine(lines, 0) as JdkIndex;
  const classes: Signatures["classes"] = new Map();
  let start = 0;
  for (const name of index.classes) {
    start = lines.indexOf(NEWLINE, start) + 1;
    classes.set(name, start);
  }
  return { lines, modules: new Map(Object.entries(index.modules)), classes };
}

function parseLine(lines: Buffer, start: number): unknown {
  return JSON.parse(lines.toString("utf8", start, lines.indexOf(NEWLINE, start)));
}
