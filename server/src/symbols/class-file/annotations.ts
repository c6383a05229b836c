/** Finds `@Contended` in a RuntimeVisibleAnnotations attribute (JVMS 4.7.16). */
import { CONTENDED, type Contention } from "../declarations";
import { type ByteReader, ClassFileError } from "./byte-reader";
import type { ConstantPool } from "./constant-pool";
import { attribute, type Attributes } from "./structure";

const DESCRIPTOR = `L${CONTENDED.replaceAll(".", "/")};`;
/** Far deeper than any real annotation, and far from the end of the stack. */
const MAX_NESTING = 64;

export function readContention(owner: { attributes: Attributes }, pool: ConstantPool): { contended?: Contention } {
  const reader = attribute(owner, "RuntimeVisibleAnnotations");
  const found = reader?.table(() => readAnnotation(reader, 0)).find(({ type }) => pool.text(type) === DESCRIPTOR);
  if (!found) return {};
  return { contended: { annotation: CONTENDED, group: found.text === undefined ? "" : pool.text(found.text) } };
}

/** The pool indexes of its type and, if its first element is a string, of that. */
function readAnnotation(reader: ByteReader, depth: number): { type: number; text?: number } {
  const type = reader.u2();
  const [text] = reader.table(() => {
    reader.u2();
    return readValue(reader, depth);
  });
  return { type, text };
}

function readValue(reader: ByteReader, depth: number): number | undefined {
  if (depth > MAX_NESTING) throw new ClassFileError("Its annotations are nested too deeply.");
  const tag = String.fromCharCode(reader.u1());
  if (tag === "s") return reader.u2();
  if (tag === "@") readAnnotation(reader, depth + 1);
  else if (tag === "[") reader.table(() => readValue(reader, depth + 1));
  else reader.take(tag === "e" ? 4 : 2);
  return undefined;
}
