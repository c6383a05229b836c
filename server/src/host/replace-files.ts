/** Changes several files: all of them, or none. */
import {
  accessSync,
  chmodSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";

export interface Replacement {
  file: string;
  before: Uint8Array;
  after: Uint8Array;
}

export class FileChangedError extends Error {
  constructor(readonly file: string) {
    super(`${file} has changed since it was read`);
  }
}

/** Each new text is written beside its file first, so that a full disk stops it before any file is touched. */
export function replaceFiles(replacements: Replacement[]): void {
  const staged = replacements.map((each) => {
    const target = realpathSync(each.file);
    return { ...each, target, fresh: `${target}.${process.pid}.new`, old: `${target}.${process.pid}.old` };
  });
  const replaced: typeof staged = [];
  try {
    for (const { target, fresh, old, before, after } of staged) {
      accessSync(target, constants.W_OK);
      const { mode } = statSync(target);
      for (const [copy, bytes] of [
        [fresh, after],
        [old, before],
      ] as const) {
        writeFileSync(copy, bytes, { flag: "wx", mode });
        chmodSync(copy, mode);
      }
    }
    const changed = staged.find(({ target, before }) => !readFileSync(target).equals(before));
    if (changed) throw new FileChangedError(changed.file);
    for (const each of staged) {
      renameSync(each.fresh, each.target);
      replaced.push(each);
    }
  } catch (error) {
    for (const { old, target } of replaced) renameSync(old, target);
    throw error;
  } finally {
    for (const { fresh, old } of staged) for (const copy of [fresh, old]) rmSync(copy, { force: true });
  }
}
