/** `--class` and `--method`. */
import type { Finding, Location } from "../protocol/findings";
import { filterSpots } from "../protocol/hot-spots";
import { classAt } from "../protocol/lookup";
import { shortClassName } from "../present/notation";
import type { MethodReport } from "../protocol/report";
import { printMethods } from "../present/methods";
import type { ProgramReport } from "../service/report";
import type { Output, Selection } from "./output";
import { UsageError } from "./terminal";

const MAX_SUGGESTIONS = 12;

/** Any ending of the full name will do, with `.` or `$` before a nested class. */
function isNamed(binaryName: string, given: string): boolean {
  const dotted = (name: string): string => `.${name.replaceAll("$", ".")}`;
  return dotted(binaryName).endsWith(dotted(given));
}

export interface Focus {
  classNames: string[];
  methodName: string | undefined;
  isWanted: (className: string) => boolean;
}

/** Absent if nothing is selected. */
export function focusOf(selection: Selection): Focus | undefined {
  if (selection.class === undefined && selection.method === undefined) return undefined;
  const parts = selection.method?.split("#") ?? [];
  if (parts.length > 2 || parts.includes("") || (parts.length === 1 && selection.class === undefined)) {
    throw new UsageError(`--method takes Class#name, such as TreeMap#getEntry, not '${selection.method}'`);
  }
  const methodName = parts.pop();
  const classNames = [...parts, ...(selection.class === undefined ? [] : [selection.class])];
  return { classNames, methodName, isWanted: (name) => classNames.every((given) => isNamed(name, given)) };
}

export async function select(
  all: Output,
  report: ProgramReport,
  { classNames, methodName, isWanted }: Focus,
): Promise<Output> {
  const declared = await report.classes(false);
  const classes = declared.filter(({ name }) => isWanted(name));
  if (classes.length === 0) throw new UsageError(`no class named ${classNames.join(" and ")} in the files analysed`);

  const owned = await report.methods(classes, true);
  const isChosen = (method: MethodReport): boolean =>
    methodName === undefined ||
    method.name === methodName ||
    (method.name === "<init>" && methodName === shortClassName(method.class));
  const methods = owned.filter(isChosen);
  if (methods.length === 0 && methodName !== undefined)
    throw new UsageError(unknownMethod(classNames[0], methodName, owned));
  const isInMethod = ({ file, line }: Location): boolean =>
    methodName === undefined ||
    methods.some((method) => method.file === file && method.line <= line && line <= method.endLine);
  const isAbout = (finding: Finding): boolean => isWanted(finding.class) && isInMethod(finding);
  const isInside = (place: Location): boolean => {
    const owner = classAt({ classes: declared.filter(({ file }) => file === place.file) }, place);
    return owner !== undefined && isWanted(owner.name) && isInMethod(place);
  };
  return {
    ...all,
    methods: (format) => [printMethods(methods, format)],
    classes: async () => (await all.classes()).filter(({ name }) => isWanted(name)),
    advice: all.advice.then(({ findings, leads }) => ({
      findings: findings.filter(isAbout),
      leads: leads.filter(isAbout),
    })),
    hotSpots: () => all.hotSpots().then((spots) => filterSpots(spots, isInside)),
  };
}

function unknownMethod(className: string, wanted: string, methods: MethodReport[]): string {
  const start = wanted.slice(0, 3).toLowerCase();
  const isAlike = (name: string): number => Number(name.toLowerCase().includes(start));
  const names = [...new Set(methods.map(({ name }) => name))].sort((a, b) => isAlike(b) - isAlike(a));
  const list = names.slice(0, MAX_SUGGESTIONS).join(", ") + (names.length > MAX_SUGGESTIONS ? ", …" : "");
  return `${className} has no method '${wanted}' with a body.${list && ` It has: ${list}`}`;
}
