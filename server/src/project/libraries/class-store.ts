/** Where class files are kept: a jar or a folder. A class's key is its binary name. */
export interface ClassStore {
  /** The bytes of the class file, or nothing if there is none. Throws if there is one that can't be read. */
  read(binaryName: string): Uint8Array | undefined;
}

export const CLASS_SUFFIX = ".class";

export function packageOf(binaryName: string): string {
  return binaryName.slice(0, Math.max(0, binaryName.lastIndexOf(".")));
}
