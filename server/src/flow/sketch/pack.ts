/** Few sketches are ever read, so each is kept as JSON, with one character for each piece that is common in it. */
import type { Code } from "./terms";

/** Each stands as the control character of its index, which JSON never holds. */
const PIECES = [
  '["constant"]',
  '["constant",1]',
  '["constant",0]',
  '["constant",',
  '["local","',
  '["set","',
  '["get",',
  '["put",',
  '["item",',
  '["store",',
  '["call",',
  '["new",',
  '["all",[',
  '["choose",',
  '["null",["all",[',
  '["block",',
  '["return",',
  '"this",',
  '"static",',
  '"throw"',
  '"skip"',
  '"],',
  '"]],',
  "]],",
];
const CHARACTERS = new Map(PIECES.map((piece, index) => [piece, String.fromCharCode(index)]));
const ANY_PIECE = new RegExp(PIECES.map((piece) => piece.replace(/[[\]]/g, "\\$&")).join("|"), "g");

export function pack(code: Code): string {
  return JSON.stringify(code).replace(ANY_PIECE, (piece) => CHARACTERS.get(piece)!);
}

export function unpack(packed: string): Code {
  return JSON.parse(packed.replace(/[^ -\uffff]/g, (character) => PIECES[character.charCodeAt(0)])) as Code;
}
