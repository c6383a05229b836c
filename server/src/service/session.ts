/**
 * The facade that an editor drives. A `file` is an absolute path or, for a document that is not on disk,
 * any other unique name, such as its URI.
 */
import type { Finding } from "../protocol/findings";
import type {
  ClassReport,
  FieldName,
  FieldUse,
  FileOutline,
  FileReport,
  Followers,
  HoverPaths,
  MethodHeading,
  MethodReport,
  Position,
  Problem,
} from "../protocol/report";
import type { HotSpots } from "../protocol/hot-spots";
import type { Health } from "../protocol/messages";
import type { LayoutOutcome } from "../protocol/memory";
import type { ProfileMatch } from "../protocol/profile-match";
import type { Settings } from "../protocol/settings";
import { LiveSession } from "./live/live-session";

export interface Session {
  /** Sets the folders and settings. It starts over only if that changes what a file means. */
  configure(roots: string[], settings: Settings): void;
  /** The path by which the workspace knows a file, which a link or another letter case may also lead to. */
  knownPath(file: string): Promise<string>;
  /** Opens a document or replaces its text. */
  setText(file: string, text: string): void;
  close(file: string): void;
  /** Java files, folders, build files or ignore files were created, changed or deleted on disk. */
  changedOnDisk(paths: string[]): void;
  /** Loads a recording or samples, or with no file unloads them. Rejects with a message for the user. */
  setProfile(file: string | undefined): Promise<void>;
  /** Absent with no profile, and until all files are analysed with it. */
  profileMatch(): Promise<ProfileMatch | undefined>;
  /** The members of an open document's latest text. It is quick, since it needs no chain. */
  outline(file: string): Promise<FileOutline | undefined>;
  /** The chain of one method of the outline. */
  method(file: string, choose: (outline: FileOutline) => MethodHeading | undefined): Promise<MethodReport | undefined>;
  /** The chains of all methods, without footprints. Repeated calls cost nothing. */
  report(file: string): Promise<FileReport | undefined>;
  /** What follows the access whose name is at a position of an open document. */
  followers(file: string, position: Position): Promise<Followers | undefined>;
  /** The chains of the method whose name is at a position of an open document, with each call as one step. */
  foldedPaths(file: string, position: Position): Promise<HoverPaths | undefined>;
  /** Of a class that an open document declares. It is quick, since it needs only the superclasses. */
  layout(file: string, className: string): Promise<LayoutOutcome | undefined>;
  /**
   * Hotness and affinity of a class that an open document declares, from all files analysed so far. It waits up to
   * `waitMs` for figures that are out of date.
   */
  classView(file: string, className: string, waitMs?: number): Promise<ClassView | undefined>;
  /**
   * The whole workspace's, best first. It never waits: after a change they are the last ones, moved along with the text
   * and without fixes, and `resultsChanged` tells of newer ones.
   */
  findings(): Finding[];
  /** The same, for advice that waits for a measurement. */
  leads(): Finding[];
  /** In the open documents. */
  uses(field: FieldName): Promise<FieldUse[]>;
  /** Absent while a large workspace is indexed for the first time. */
  hotSpots(): Promise<HotSpots | undefined>;
  health(): Health;
  /** Stops the background analysis until the next `configure`. Class views then stay partial. */
  cancelIndexing(): void;
  dispose(): Promise<void>;
}

export interface ClassView {
  report: ClassReport;
  /** Some files are not yet analysed, so their methods are missing from the figures. */
  partial: boolean;
  /** The figures are from before the last change. `resultsChanged` tells of newer ones. */
  outdated: boolean;
}

export interface SessionListener {
  /** Reports, class views or findings may have changed with no edit to their own document. */
  resultsChanged(): void;
  /** Background analysis. It is over when `done` equals `total`. */
  progress(done: number, total: number): void;
  /** Something outside the open documents went wrong: an unreadable file, a corrupt jar, a dead worker. */
  problem(problem: Problem): void;
}

/** In an untrusted workspace, build files can name nothing outside it. */
export function createSession(listener: SessionListener, isTrusted = true): Session {
  return new LiveSession(listener, isTrusted);
}
