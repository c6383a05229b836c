/** The words of the chain notation, shared by hovers, the terminal and the panel. */
import type { Access, MethodReport, Path } from "../protocol/report";

export const THEN = " → ";
export const NO_ACCESS = "(no access)";
export const NO_KNOWN_ACCESS = "(no known access)";

/** `java.util.TreeMap$Entry` is `Entry`. An anonymous class keeps its number, and `a$b` is one name. */
export function shortClassName(binaryName: string): string {
  const withoutPackage = binaryName.slice(binaryName.lastIndexOf(".") + 1);
  return /.*[^$]\$\d*(\p{Lu}[^$]*(?:\$\p{Ll}[^$]*)*)$/u.exec(withoutPackage)?.[1] ?? withoutPackage;
}

/** Nested classes with these names would be taken for the JDK's, or for any other. */
const NEEDS_OUTER =
  /^(Boolean|Byte|Char|Character|Short|Int|Integer|Long|Float|Double|Number|String|Object|Default|Impl)(\[|$)/;

/** `Path2D.Double` */
export function withOuterName(binaryName: string): string {
  const name = shortClassName(binaryName);
  const outer = binaryName.slice(0, -name.length).replace(/\$\d*$/, "");
  return outer === "" || outer.endsWith(".") ? name : `${shortClassName(outer)}.${name}`;
}

const ownerNames = new Map<string, string>();

function ownerName(binaryName: string): string {
  if (!ownerNames.has(binaryName)) {
    const name = shortClassName(binaryName);
    ownerNames.set(binaryName, NEEDS_OUTER.test(name) ? withOuterName(binaryName) : name);
  }
  return ownerNames.get(binaryName)!;
}

/** A read is `this.root`, `Entry.left` or `Entry[i]`; a write ends in `=`. */
export function accessLabel(access: Access): string {
  const owner = access.through === "this" ? "this" : (access.owner ?? ownerName(access.class));
  const place = access.kind === "element" ? `${owner.slice(0, -"[]".length)}[i]` : `${owner}.${access.field}`;
  return access.op === "put" ? `${place}=` : place;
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

export function stateName({ entry, exit }: Pick<MethodReport, "entry" | "exit">, index: number): string {
  return index === entry ? "entry" : index === exit ? "exit" : `S${index}`;
}

/** One line for each state but the exit: its accesses, then where it leads. */
export function stateLines(method: Pick<MethodReport, "states" | "entry" | "exit">): string[] {
  return method.states.flatMap(({ accesses, next }, index) => {
    const edges = next.map(({ to, p }) => stateName(method, to) + (next.length > 1 ? ` ${percent(p)}` : ""));
    const own = accesses.length > 0 ? `${accesses.map(accessLabel).join(THEN)}  ` : "";
    return index === method.exit
      ? []
      : folded(`${stateName(method, index).padEnd(6)} ${own}→ ${edges.join(" | ")}`, "         ");
  });
}

/** A method's heading and likeliest chains, with what limits them. */
export function summaryLines(method: MethodReport): string[] {
  const facts = [
    `${method.file.split(/[\\/]/).pop()}:${method.nameSpan?.line ?? method.line}`,
    `predictability ${percent(method.predictability)}`,
    `chase depth ${method.chaseDepth}`,
    ...(method.stale ? ["stale"] : []),
  ];
  const blamed = method.hard ? method.blame.map(({ text, line }) => `${text} (line ${line})`) : [];
  const heading = `${method.label}  // ${facts.join(", ")}`;
  const notes = [
    ...(blamed.length > 0 ? [`      // hard to predict: ${blamed.join(", ")}`] : []),
    ...method.unknowns.map(({ name, line, reason }) => `      // unresolved: ${name} (line ${line}): ${reason}`),
    ...(method.unresolvedCalls ? [`      // unresolved calls: ${callList(method.unresolvedCalls)}`] : []),
  ];
  return [
    ...(heading.length <= MAX_COLUMNS ? [heading] : [...folded(method.label, "    "), `      // ${facts.join(", ")}`]),
    ...(method.walks ?? []).filter((walk) => walk !== method.paths[0].text).map((walk) => `walks ${walk}`),
    ...method.paths.map(pathLine),
    ...notes.flatMap((note) => folded(note, "      //   ")),
  ];
}

const MAX_COLUMNS = 120;

/** Breaks a line at its spaces. */
export function folded(line: string, indent: string): string[] {
  const space = line.length > MAX_COLUMNS ? line.lastIndexOf(" ", MAX_COLUMNS) : 0;
  return space > indent.length ? [line.slice(0, space), ...folded(indent + line.slice(space + 1), indent)] : [line];
}

const MAX_LISTED_CALLS = 3;

export function callList(calls: NonNullable<MethodReport["unresolvedCalls"]>): string {
  const listed = calls.slice(0, MAX_LISTED_CALLS).map(({ text, line }) => `${text} (line ${line})`);
  return listed.join(", ") + (calls.length > listed.length ? ` and ${calls.length - listed.length} more` : "");
}

/** The whole chain. */
export function chainText(method: MethodReport): string {
  return `${[...summaryLines(method), "", ...stateLines(method)].join("\n")}\n`;
}
