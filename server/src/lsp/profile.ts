/** Keeps a service on the profile that a command or the setting last named, as that file changes. */
import { type Stats, unwatchFile, watchFile } from "node:fs";
import { type Connection, LSPErrorCodes, MessageType, ResponseError } from "vscode-languageserver";
import { type InitializationOptions, PROFILE_CHANGED, type ProfileStatus } from "../protocol/messages";
import { describeMatch, isMismatch } from "../present/profile-wording";
import type { Service } from "../service/service";
import { locate } from "../project/settings";
import { fileOf } from "./convert";
import { notify } from "./notify";

/** Polled, since a profile may be outside the client's folders, or in one that a clean build deletes. */
const POLL_MS = 1000;

export interface ProfileKeeper {
  /** If it fails, the profile that was loaded stays. */
  load: (pathOrUri: unknown, roots: string[]) => Promise<void>;
  unload: () => Promise<void>;
  /** A profile that a command loaded comes first. */
  takeSetting: (file: string | undefined) => void;
  /** Says how much of the profile matches, when that is known or has changed. */
  refreshMatch: () => Promise<void>;
  stopWatching: () => void;
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function createProfileKeeper(
  connection: Connection,
  service: Service,
  { hasCommands, chosenProfile }: InitializationOptions,
  onChanged: () => void,
): ProfileKeeper {
  let status: ProfileStatus = { isChosen: false };
  let restored = chosenProfile;
  /** Only the first match after a load gets a message. Later ones come from edits, which the user knows of. */
  let announces: "any" | "mismatch" | undefined;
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
      await service.setProfile(file);
    } catch (error) {
      const problem = messageOf(error);
      if (file !== status.file && status.file !== undefined) await service.setProfile(undefined);
      if (file !== status.file || status.problem === undefined)
        notify(connection, `OOPredictor could not load the profile. ${problem}`);
      return publish({ file, isChosen, problem });
    }
    announces = "mismatch";
    await publish({ file, isChosen });
  }

  async function refreshMatch(): Promise<void> {
    const found = status.file === undefined ? undefined : await service.profileMatch();
    if (!found) return;
    const match = { text: describeMatch(found), isPoor: found.matched === 0 };
    if (announces) connection.console.info(`${status.file}: ${match.text}`);
    if (announces && isMismatch(found)) notify(connection, `OOPredictor: ${match.text}`);
    else if (announces === "any") notify(connection, `OOPredictor: ${match.text}`, MessageType.Info);
    announces = undefined;
    if (match.text !== status.match?.text) await publish({ ...status, match });
  }

  function reload(now: Stats, before: Stats): void {
    if (now.mtimeMs === before.mtimeMs && now.size === before.size) return;
    void inTurn(() => follow(status.file, status.isChosen));
  }

  return {
    stopWatching,
    refreshMatch: () => inTurn(refreshMatch),
    load: (pathOrUri, roots) =>
      inTurn(async () => {
        const file = typeof pathOrUri === "string" ? locate(fileOf(pathOrUri), roots).at(0) : undefined;
        try {
          if (file === undefined) throw new Error("Name the profile by its path or its file: URI.");
          await service.setProfile(file);
        } catch (error) {
          throw new ResponseError(LSPErrorCodes.RequestFailed, messageOf(error));
        }
        announces = "any";
        await publish({ file, isChosen: true });
      }),
    unload: () => inTurn(() => follow(undefined, false)),
    takeSetting(setting) {
      const [file, isChosen] = [restored ?? setting, restored !== undefined];
      restored = undefined;
      void inTurn(async () => {
        if (file !== status.file && !status.isChosen) await follow(file, isChosen);
      });
    },
  };
}
