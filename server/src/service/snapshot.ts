/** A workspace's analyses in the disk cache, as they were at some moment: also in the middle of indexing. */
import { libraryStamp, productDigest, readEntry, type Slot, writeEntry } from "../host/cache";
import { textOrEmpty } from "../host/files";
import { hash } from "../host/hash";
import type { Analysis, AnalysisInput } from "./file-analyzer";

/** Files go by their place among the sources. */
type Stored = Omit<Analysis, "file" | "summary" | "consulted" | "outline"> & {
  consulted: Int32Array;
  isStale: boolean;
};

/** In place of an analysis stands the digest of the text whose declarations other files may have read. */
type Manifest = (Stored | string)[];

export class Snapshot {
  readonly productDigest = productDigest();
  readonly slot: Slot;
  private readonly sources: string[];
  private readonly texts: string[];

  /** `name` tells workspaces apart. */
  constructor(name: string, input: AnalysisInput) {
    const { modules } = input;
    const digestOf = (file: string): string => hash(textOrEmpty(file));
    this.sources = modules.flatMap(({ sources }) => sources);
    this.texts = this.sources.map(digestOf);
    const supporting = modules.flatMap(({ supportingSources }) => supportingSources).map(digestOf);
    const libraries = [...new Set(modules.flatMap(({ classpath }) => classpath))].map(libraryStamp);
    this.slot = { name, key: hash(JSON.stringify([this.productDigest, input, supporting, libraries])) };
  }

  /** The stale ones are for other text, or were waiting to be done again. They tell what their changes affect. */
  restore(): { analysis: Analysis; isStale: boolean }[] {
    const { sources, texts } = this;
    const { value: manifest = [], blobs = [] } = readEntry<Manifest>(this.slot, true) ?? {};
    if (manifest.some((stored, at) => typeof stored === "string" && stored !== texts[at])) return [];
    return manifest.flatMap((stored, at) => {
      if (typeof stored === "string") return [];
      const { consulted, isStale, ...rest } = stored;
      const analysis = {
        ...rest,
        file: sources[at],
        summary: blobs[at],
        consulted: Array.from(consulted, (id) => sources[id]),
      };
      return { analysis, isStale: isStale || rest.digests.text !== texts[at] };
    });
  }

  save(analyses: ReadonlyMap<string, Analysis>, stale: ReadonlySet<string>): void {
    const ids = new Map(this.sources.map((file, id) => [file, id]));
    const manifest = this.sources.map((file, at): Manifest[number] => {
      const analysis = analyses.get(file);
      if (!analysis?.summary) return this.texts[at];
      const { digests, problems, libraryProblems } = analysis;
      const consulted = Int32Array.from(analysis.consulted.flatMap((each) => ids.get(each) ?? []));
      return { digests, problems, libraryProblems, consulted, isStale: stale.has(file) };
    });
    writeEntry(
      this.slot,
      manifest,
      this.sources.map((file) => analyses.get(file)?.summary ?? new Uint8Array()),
    );
  }
}
