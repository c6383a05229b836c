/** Keeps the client's open documents in the service, each under the path by which the workspace knows its file. */
import { existsSync } from "node:fs";
import type { TextDocuments } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Empty } from "../protocol/messages";
import type { Service } from "../service/service";
import { fileOf, pathOf, uriOf } from "./convert";

const NOT_A_SOURCE: Empty = { empty: "This is a read-only view of a file. Open the file itself to see its accesses." };
const DELETED: Empty = { empty: "This file has been deleted. Edit or save it to see its accesses again." };

export interface OpenDocuments {
  /** The name of a document in the service, or why it is not there. */
  fileOf: (uri: string) => Promise<string | Empty>;
  /** The URI by which a file is open, if it is. */
  uriOf: (file: string) => string;
  uris: () => string[];
  /** An editor may keep a document open long after its file is gone, even with no tab for it. */
  checkDisk: () => void;
}

interface Entry {
  located: Promise<string>;
  file?: string;
  isOnDisk: boolean;
  /** Its file has gone from the disk since its last edit. */
  isDeleted: boolean;
}

interface DocumentListener {
  changed: (uri: string) => void;
  closed: (uri: string) => void;
}

const isOnDisk = (uri: string): boolean => existsSync(pathOf(uri) ?? "");

export function syncDocuments(
  documents: TextDocuments<TextDocument>,
  service: Service,
  isSource: (uri: string) => boolean,
  listener: DocumentListener,
): OpenDocuments {
  const entries = new Map<string, Entry>();
  const openAs = (file: string): string | undefined =>
    [...entries].find(([, entry]) => entry.file === file && !entry.isDeleted)?.[0];

  /** Requests wait for `located` too, and so keep their order with the edits. */
  function update(uri: string, entry: Entry): void {
    const text = documents.get(uri)!.getText();
    void entry.located.then((file) => service.setText(file, text));
    listener.changed(uri);
  }

  function leave(uri: string, entry: Entry): void {
    void entry.located.then((file) => {
      const other = openAs(file);
      if (other === undefined) service.close(file);
      else update(other, entries.get(other)!);
    });
    listener.closed(uri);
  }

  documents.onDidChangeContent(({ document: { uri } }) => {
    if (!isSource(uri)) return;
    if (!entries.has(uri)) {
      const located = service.knownPath(fileOf(uri)).then((file) => (entry.file = file));
      entries.set(uri, { located, isOnDisk: isOnDisk(uri), isDeleted: false });
    }
    const entry: Entry = entries.get(uri)!;
    entry.isDeleted = false;
    update(uri, entry);
  });
  documents.onDidClose(({ document: { uri } }) => {
    const entry = entries.get(uri);
    entries.delete(uri);
    if (entry) leave(uri, entry);
  });

  return {
    fileOf(uri) {
      const entry = entries.get(uri);
      return entry && !entry.isDeleted ? entry.located : Promise.resolve(entry ? DELETED : NOT_A_SOURCE);
    },
    uriOf: (file) => openAs(file) ?? uriOf(file),
    uris: () => [...entries.keys()],
    checkDisk() {
      for (const [uri, entry] of entries) {
        if (isOnDisk(uri) === entry.isOnDisk) continue;
        entry.isDeleted = entry.isOnDisk;
        entry.isOnDisk = !entry.isOnDisk;
        if (entry.isDeleted) leave(uri, entry);
        else update(uri, entry);
      }
    },
  };
}
