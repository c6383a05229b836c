/** Types into `TreeMap.java` and hovers over the result. */
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  DidChangeTextDocumentNotification,
  DidOpenTextDocumentNotification,
  HoverRequest,
  type MarkupContent,
  type ProtocolConnection,
} from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";

/** From a few lines to the file's longest. Each text starts at the method's name and ends where its body opens. */
const EDITED_METHODS = [
  "getEntry(Object key) {",
  "getCeilingEntry(K key) {",
  "put(K key, V value, boolean replaceOld) {",
  "rotateLeft(Entry<K,V> p) {",
  "fixAfterInsertion(Entry<K,V> x) {",
  "deleteEntry(Entry<K,V> p) {",
  "fixAfterDeletion(Entry<K,V> x) {",
];
/** None of those methods reaches these fields, so a hover that shows one has seen the edit. */
const PROBE_FIELDS = ["entrySet", "navigableKeySet", "descendingMap"];

export class TreeMapEditor {
  private readonly document: TextDocument;
  /** The statement that the last edit of each method put at the start of its body. */
  private readonly probes = new Map<string, string>();
  private edits = 0;

  constructor(
    private readonly connection: ProtocolConnection,
    file: string,
  ) {
    this.document = TextDocument.create(pathToFileURL(file).href, "java", 0, readFileSync(file, "utf8"));
  }

  async openAndHover(): Promise<void> {
    const { uri, languageId, version } = this.document;
    const textDocument = { uri, languageId, version, text: this.document.getText() };
    await this.connection.sendNotification(DidOpenTextDocumentNotification.type, { textDocument });
    await this.hoverExpecting(this.offsetOf(EDITED_METHODS[0]), "root");
  }

  /** Milliseconds from sending an edit to receiving the hover that shows it. */
  async editAndHover(): Promise<number> {
    const { document } = this;
    const method = EDITED_METHODS[this.edits % EDITED_METHODS.length];
    const round = Math.floor(this.edits++ / EDITED_METHODS.length);
    const field = PROBE_FIELDS[round % PROBE_FIELDS.length];
    // The number makes each text new to any cache, and the line break moves all the code below.
    const text = `${round % 2 === 0 ? "\n" : ""} Object probe${this.edits} = ${field};`;

    const name = this.offsetOf(method);
    const body = name + method.length;
    const end = body + (this.probes.get(method)?.length ?? 0);
    const contentChanges = [{ range: { start: document.positionAt(body), end: document.positionAt(end) }, text }];
    TextDocument.update(document, contentChanges, this.edits);
    this.probes.set(method, text);

    const start = performance.now();
    const textDocument = { uri: document.uri, version: document.version };
    await this.connection.sendNotification(DidChangeTextDocumentNotification.type, { textDocument, contentChanges });
    await this.hoverExpecting(name, field);
    return performance.now() - start;
  }

  private offsetOf(method: string): number {
    const offset = this.document.getText().indexOf(method);
    if (offset < 0) throw new Error(`TreeMap.java has no "${method}".`);
    return offset;
  }

  private async hoverExpecting(offset: number, field: string): Promise<void> {
    const position = this.document.positionAt(offset);
    const hover = await this.connection.sendRequest(HoverRequest.type, {
      textDocument: { uri: this.document.uri },
      position,
    });
    const shown = (hover?.contents as MarkupContent | undefined)?.value;
    if (!shown?.includes(`this.${field}`)) {
      throw new Error(
        `After ${this.edits} edits, the hover on line ${position.line + 1} lacks this.${field}: ${shown}`,
      );
    }
  }
}
