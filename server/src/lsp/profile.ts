/** Keeps a service on the profiles that a command or the setting last named, as those files change. */
import { type Stats, unwatchFile, watchFile } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import {
  type CancellationToken,
  type Connection,
  LSPErrorCodes,
  MessageType,
  ResponseError,
} from "vscode-languageserver";
import { type InitializationOptions, PROFILE_CHANGED, type ProfileStatus } from "../protocol/messages";
import { basisSentences, isPoorBasis } from "../present/profile-wording";
import { profileFiles, type Settings } from "../protocol/settings";
import type { Loading } from "../service/heaps";
import type { Service } from "../service/service";
import { locate } from "../project/settings";
import { fileOf } from "./convert";
import { notify } from "./notify";
import { withLoadingProgress } from "./progress";

/** Polled, since a profile may be outside the client's folders, or in one that a clean build deletes. */
const POLL_MS = 1000;

export interface ProfileKeeper {
  /** If it fails, the profiles that were loaded stay. */
  load: (pathsOrUris: unknown[], roots: string[], token: CancellationToken) => Promise<void>;
  /** It also cancels a load that is under way. */
  unload: () => Promise<void>;
  /** A profile that a command loaded comes first. */
  takeSetting: (setting: Settings["profile"]) => void;
  /** Says how much of the profiles matches, when that is known or has changed. */
  refreshMatch: () => Promise<void>;
  /** When the loads that are under way have ended. */
  settled: () => Promise<void>;
  stop: () => void;
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function createProfileKeeper(
  connection: Connection,
  service: Service,
  { hasCommands, chosenProfile }: InitializationOptions,
  onChanged: () => void,
): ProfileKeeper {
  let status: ProfileStatus = { files: [], isChosen: false };
  let restored = chosenProfile;
  /** Only the first match after a load gets a message. Later ones come from edits, which the user knows of. */
  let announces: "any" | "mismatch" | undefined;
  let turn = Promise.resolve();
  /** Of the latest load. */
  let cancellation = new AbortController();
  const logFailure = (error: unknown): void => connection.console.warn(messageOf(error));

  /** A slow load must not overtake a later one. */
  function inTurn(work: () => Promise<void>): Promise<void> {
    const result = turn.then(work);
    turn = result.catch(logFailure);
    return result;
  }

  function withProgress<Result>(
    work: (loading: Loading) => Promise<Result>,
    token?: CancellationToken,
  ): Promise<Result> {
    const own = (cancellation = new AbortController());
    token?.onCancellationRequested(() => own.abort());
    return withLoadingProgress(connection, own, (onProgress) => work({ onProgress, signal: own.signal }));
  }

  function stopWatching(): void {
    for (const file of status.files) unwatchFile(file, reload);
  }

  async function publish(next: ProfileStatus): Promise<void> {
    if (!isDeepStrictEqual(next.files, status.files)) {
      stopWatching();
      for (const file of next.files) watchFile(file, { interval: POLL_MS, persistent: false }, reload);
    }
    status = next;
    onChanged();
    if (hasCommands) await connection.sendNotification(PROFILE_CHANGED, status);
  }

  /** With no command to fail, a file that can't be read is named and watched until it can. */
  async function follow(files: string[], isChosen: boolean): Promise<void> {
    try {
      await withProgress((loading) => service.setProfiles(files, loading));
    } catch (error) {
      const [problem, isNew] = [messageOf(error), !isDeepStrictEqual(files, status.files)];
      const isCancelled = cancellation.signal.aborted;
      if (isNew && status.files.length > 0) await service.setProfiles([]);
      if (!isCancelled && (isNew || status.problem === undefined))
        notify(connection, `OOPredictor could not load the profile. ${problem}`);
      return publish({ files, isChosen, problem });
    }
    announces = "mismatch";
    await publish({ files, isChosen });
  }

  async function refreshMatch(): Promise<void> {
    if (status.problem === undefined && (await service.isHeapOutdated())) return follow(status.files, status.isChosen);
    const basis = status.files.length > 0 ? await service.basis() : undefined;
    if (!basis?.profiles.length) return;
    const isPoor = basis.run?.matched === 0 || basis.heap?.matchedBytes === 0;
    const match = { text: basisSentences(basis).join(" "), isPoor };
    if (announces) connection.console.info(`${status.files.join(", ")}: ${match.text}`);
    if (announces && isPoorBasis(basis)) notify(connection, `OOPredictor: ${match.text}`);
    else if (announces === "any") notify(connection, `OOPredictor: ${match.text}`, MessageType.Info);
    announces = undefined;
    if (match.text !== status.match?.text) await publish({ ...status, match });
  }

  function reload(now: Stats, before: Stats): void {
    if (now.mtimeMs === before.mtimeMs && now.size === before.size) return;
    void inTurn(() => follow(status.files, status.isChosen));
  }

  async function load(pathsOrUris: unknown[], roots: string[], token: CancellationToken): Promise<void> {
    const given = pathsOrUris.flatMap((each) =>
      typeof each === "string" ? locate(fileOf(each), roots).slice(0, 1) : [],
    );
    if (given.length === 0 || given.length < pathsOrUris.length)
      throw new ResponseError(LSPErrorCodes.RequestFailed, "Name the profile by its path or its file: URI.");
    const files = await withProgress((loading) => service.addProfiles([...new Set(given)], loading), token).catch(
      (error: unknown) => {
        const code = cancellation.signal.aborted ? LSPErrorCodes.RequestCancelled : LSPErrorCodes.RequestFailed;
        throw new ResponseError(code, messageOf(error));
      },
    );
    announces = "any";
    await publish({ files, isChosen: true });
  }

  return {
    stop() {
      cancellation.abort();
      stopWatching();
    },
    settled: () => turn,
    refreshMatch: () => inTurn(refreshMatch),
    load: (pathsOrUris, roots, token) => inTurn(() => load(pathsOrUris, roots, token)),
    unload() {
      cancellation.abort();
      return inTurn(() => follow([], false));
    },
    takeSetting(setting) {
      const [files, isChosen] = [profileFiles({ profile: restored ?? setting }), restored !== undefined];
      restored = undefined;
      void inTurn(async () => {
        if (!isDeepStrictEqual(files, status.files) && !status.isChosen) await follow(files, isChosen);
      });
    },
  };
}
