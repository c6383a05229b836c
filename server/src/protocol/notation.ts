/** The words of the chain notation, shared by hovers, the terminal and the panel. */
import type { Access, Path } from "./report";

export const THEN = " → ";
export const NO_ACCESS = "(no access)";

/** `java.util.TreeMap$Entry` is `Entry`. An anonymous class keeps its number: `TreeMap$1`. */
export function shortClassName(binaryName: string): string {
  const withoutPackage = binaryName.slice(binaryName.lastIndexOf(".") + 1);
  return /[^$]\$\d*([^$\d][^$]*)$/.exec(withoutPackage)?.[1] ?? withoutPackage;
}

/** A read is `this.root` or `Entry.left`; a write ends in `=`. */
export function accessLabel(access: Access): string {
  const owner = access.through === "this" ? "this" : shortClassName(access.class);
  return `${owner}.${access.field}${access.op === "put" ? "=" : ""}`;
}

/** Rounding never makes a possible thing 0%, or an uncertain one 100%. */
export function percent(p: number): string {
  if (p > 0 && p < 0.005) return "<1%";
  if (p >= 0.995 && p < 1 - 1e-9) return ">99%";
  return `${Math.round(p * 100)}%`;
}

export function pathLine(path: Path): string {
  return `${percent(path.p).padStart(4)}  ${path.text}`;
}
