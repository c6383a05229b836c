/** Remembers the lenses that a client has. Redrawing them can close a hover, so it is asked to only for a change. */
import { isDeepStrictEqual } from "node:util";
import type { CodeLens } from "vscode-languageserver";

export interface LensTracker {
  /** Answers the client's request. */
  send(uri: string): Promise<CodeLens[]>;
  forget(uri: string): void;
  haveChanged(): Promise<boolean>;
}

export function createLensTracker(lensesOf: (uri: string) => Promise<CodeLens[]>): LensTracker {
  const sent = new Map<string, Promise<CodeLens[]>>();
  return {
    send(uri) {
      const lenses = lensesOf(uri);
      sent.set(uri, lenses);
      return lenses;
    },
    forget: (uri) => void sent.delete(uri),
    async haveChanged() {
      for (const uri of [...sent.keys()]) {
        const current = await lensesOf(uri);
        const shown = await sent.get(uri);
        if (shown && !isDeepStrictEqual(shown, current)) return true;
      }
      return false;
    },
  };
}
