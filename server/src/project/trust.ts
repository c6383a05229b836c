/** What a workspace's own files may make us open. */
import { isWithin, realPathOf } from "../host/files";

export interface Trust {
  isTrusted: boolean;
  /** For a path that such a file names, or a link among them. */
  mayOpen: (file: string) => boolean;
}

/** `workspace` holds the folders that the user opened. */
export function trustIn(workspace: string[], isTrusted: boolean): Trust {
  if (isTrusted) return { isTrusted, mayOpen: () => true };
  const folders = [...workspace, ...workspace.map(realPathOf)];
  const isInside = (file: string): boolean => folders.some((folder) => isWithin(file, folder));
  // The name is checked first: on Windows, even resolving a network path contacts its host.
  return { isTrusted, mayOpen: (file) => isInside(file) && isInside(realPathOf(file)) };
}
