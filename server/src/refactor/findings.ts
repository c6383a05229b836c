/** The entry to `edits/`: settles advice against its file's text. Only the few files that have advice are parsed for it. */
import type { RankedAdvice, Remedy } from "../advice/rule";
import type { Finding, Fix } from "../protocol/findings";
import type { Position } from "../protocol/report";
import { type ParsedFile, parseFile } from "../syntax/parse";
import { addVolatile } from "./add-volatile";
import { holdInLocal } from "./hold-in-local";
import { publishLast } from "./publish-last";
import { isSuppressed, maySuppress } from "./suppression";

function fixFor(parsed: ParsedFile, at: Position, remedy: Remedy): Fix | undefined {
  switch (remedy.kind) {
    case "hold-in-local":
      return holdInLocal(parsed, at, remedy);
    case "add-volatile":
      return addVolatile(parsed, remedy);
    case "publish-last":
      return publishLast(parsed, remedy);
  }
}

export function settleAdvice(all: RankedAdvice[], textOf: (file: string) => string): Finding[] {
  const findings = new Map<RankedAdvice, Finding>();
  for (const file of new Set(all.map((advice) => advice.file))) {
    const text = textOf(file);
    const suppresses = maySuppress(text);
    let parsed: ParsedFile | undefined;
    const parse = (): ParsedFile => (parsed ??= parseFile(text, { stem: "", withBodies: true }));
    for (const advice of all.filter((each) => each.file === file)) {
      const { remedy, ...finding } = advice;
      if (suppresses && isSuppressed(parse(), advice.rule, advice)) continue;
      // What is safe in broken code can't be known.
      const isSound = remedy && !parse().problems.some(({ kind }) => kind !== "hint");
      findings.set(advice, isSound ? { ...finding, fix: fixFor(parse(), advice, remedy) } : finding);
    }
  }
  return all.flatMap((advice) => findings.get(advice) ?? []);
}
