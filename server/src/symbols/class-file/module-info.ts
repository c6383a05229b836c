import { ClassFileError } from "./byte-reader";
import { attribute, readStructure } from "./structure";

const ACC_TRANSITIVE = 0x20;

export interface ModuleInfo {
  name: string;
  /** The packages that it exports to every module. */
  exports: string[];
  requiresTransitive: string[];
}

/** Reads a `module-info.class` (JVMS 4.7.25). */
export function readModuleInfo(bytes: Uint8Array): ModuleInfo {
  const file = readStructure(bytes);
  const reader = attribute(file, "Module");
  if (!reader) throw new ClassFileError("It describes no module.");
  const name = file.pool.moduleName(reader.u2());
  reader.take(4); // Flags and version.
  const requires = reader.table(() => ({ module: reader.u2(), flags: reader.u2(), version: reader.u2() }));
  const exports = reader.table(() => ({ name: reader.u2(), flags: reader.u2(), to: reader.table(() => reader.u2()) }));
  return {
    name,
    exports: exports.filter(({ to }) => to.length === 0).map(({ name }) => file.pool.packageName(name)),
    requiresTransitive: requires
      .filter(({ flags }) => flags & ACC_TRANSITIVE)
      .map(({ module }) => file.pool.moduleName(module)),
  };
}
