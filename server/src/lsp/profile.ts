/** Keeps a session on the profile that a command or the setting last named, as that file changes. */
import { type Stats, unwatchFile, watchFile } from "node:fs";
import {
  type Connection,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
} from "vscode-languageserver";
import { type InitializationOptions, PROFILE_CHANGED, type ProfileStatus } from "../protocol/messages";
import { withoutLinks } from "../protocol/wording";
import type { Session } from "../workspace/session";
import { locate } from "../workspace/settings";
import { fileOf } from "./convert";

/** Polled, since a profile may be outside the client's folders, or in one that a clean build deletes. */
const POLL_MS = 1000;

export interface ProfileKeeper {
  /** If it fails, the profile that was loaded stays. */
  load: (pathOrUri: unknown, roots: string[]) => Promise<void>;
  unload: () => Promise<void>;
  takeSetting: (file: string | undefined) => void;
  stopWatching: () => void;
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function createProfileKeeper(
  connection: Connection,
  session: Session,
  { hasCommands, chosenProfile }: InitializationOptions,
  onChanged: () => void,
): ProfileKeeper {
  let status: ProfileStatus = { isChosen: false };
  let restored = chosenProfile;
  let turn = Promise.resolve();
  const logFailure = (error: unknown): void => connection.console.warn(messageOf(error));

  /** A slow load must not overtake a later one. */
  function inTurn(work: () => Promise<void>): Promise<void> {
    const result = turn.then(work);
    turn = result.catch(logFailure);
    return result;
  }

  function stopWatching(): void {
    if (status.file !== undefined) unwatchFile(status.file, reload);
  }

  async function publish(next: ProfileStatus): Promise<void> {
    if (next.file !== status.file) {
      stopWatching();
      if (next.file !== undefined) watchFile(next.file, { interval: POLL_MS, persistent: false }, reload);
    }
    status = next;
    onChanged();
    if (hasCommands) await connection.sendNotification(PROFILE_CHANGED, status);
  }

  /** With no command to fail, a file that can't be read is named and watched until it can. */
  async function follow(file: string | undefined, isChosen: boolean): Promise<void> {
    try {
      await session.setProfile(file);
    } catch (error) {
      const problem = messageOf(error);
      if (file !== status.file && status.file !== undefined) await session.setProfile(undefined);
      if (file !== status.file || status.problem === undefined) {
        const message = `OOPredictor could not load the profile. ${withoutLinks(problem)}`;
        await connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
      }
      return publish({ file, isChosen, problem });
    }
    await publish({ file, isChosen });
  }

  function reload(now: Stats, before: Stats): void {
    if (now.mtimeMs === before.mtimeMs && now.size === before.size) return;
    void inTurn(() => follow(status.file, status.isChosen));
  }

  return {
    stopWatching,
    load: (pathOrUri, roots) =>
      inTurn(async () => {
        const file = typeof pathOrUri === "string" ? locate(fileOf(pathOrUri), roots).at(0) : undefined;
        try {
          if (file === undefined) throw new Error("Name the profile by its path or its file: URI.");
          await session.setProfile(file);
        } catch (error) {
          throw new ResponseError(LSPErrorCodes.RequestFailed, messageOf(error));
        }
        await publish({ file, isChosen: true });
      }),
    unload: () => inTurn(() => follow(undefined, false)),
    takeSetting(setting) {
      const [file, isChosen] = [restored ?? setting, restored !== undefined];
      restored = undefined;
      void inTurn(async () => {
        if (file !== status.file) await follow(file, isChosen);
      });
    },
  };
}
