/** The entry to `refactor/`: settles advice against the text. Only the few files that advice reaches are parsed for it. */
import type { RankedAdvice, Remedy } from "../advice/rule";
import { type Finding, type Fix, isLead, type Location } from "../protocol/findings";
import { addVolatile } from "./add-volatile";
import { firstCapacity, replaceLinkedList } from "./change-creation";
import { createOnFirstUse } from "./create-on-first-use";
import { FieldCode } from "./field-code";
import { holdInLocal } from "./hold-in-local";
import { primitiveField } from "./primitive-field";
import { publishLast } from "./publish-last";
import { shareEmptyArray } from "./share-empty-array";
import { Blocked, Sources, type Texts } from "./sources";
import { staticClass } from "./static-class";
import { isSuppressed, maySuppress } from "./suppression";
import { volatileField } from "./volatile-field";

function fixFor(sources: Sources, at: Location, remedy: Remedy): Fix | undefined {
  switch (remedy.kind) {
    case "hold-in-local":
      return holdInLocal(sources.sound(at.file), at, remedy);
    case "add-volatile":
      return addVolatile(sources.sound(at.file), remedy);
    case "publish-last":
      return publishLast(sources.sound(at.file), remedy);
    case "static-class":
      return staticClass(sources, at, remedy);
    case "create-on-first-use":
      return createOnFirstUse(new FieldCode(sources, at, remedy));
    case "share-empty-array":
      return shareEmptyArray(new FieldCode(sources, at, remedy));
    case "first-capacity":
      return firstCapacity(new FieldCode(sources, at, remedy), remedy.capacity);
    case "replace-linked-list":
      return replaceLinkedList(new FieldCode(sources, at, remedy), remedy);
    case "volatile-field":
      return volatileField(new FieldCode(sources, at, remedy), remedy.primitive);
    case "primitive-field":
      return primitiveField(new FieldCode(sources, at, remedy), remedy.primitive);
  }
}

function withFix(sources: Sources, finding: Finding, remedy: Remedy): Finding {
  try {
    const fix = fixFor(sources, finding, remedy);
    return fix ? { ...finding, fix, sketch: undefined } : finding;
  } catch (error) {
    if (error instanceof Blocked) return { ...finding, obstacle: `${error.message}.` };
    throw error;
  }
}

/** A large program has many leads, so their fixes are written only on request. */
export function settleAdvice(all: RankedAdvice[], texts: Texts, fixesLeads = false): Finding[] {
  const sources = new Sources(texts);
  const suppressing = new Set(
    [...new Set(all.map(({ file }) => file))].filter((file) => maySuppress(texts.textOf(file))),
  );
  return all
    .filter((advice) => !suppressing.has(advice.file) || !isSuppressed(sources.parse(advice.file), advice.rule, advice))
    .map(({ remedy, ...finding }) =>
      remedy && (fixesLeads || !isLead(finding)) ? withFix(sources, finding, remedy) : finding,
    );
}
