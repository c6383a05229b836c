import { parseXml, XmlElement } from "@rgrove/parse-xml";
import type { Problem } from "../../protocol/report";
import { buildFileProblem, isFile, readText } from "../../host/files";

export type Element = XmlElement | undefined;

/** The root element. Nothing if the file is absent or, with a problem, malformed. */
export function readXml(file: string, problems: Problem[]): Element {
  if (!isFile(file)) return undefined;
  try {
    // Maven accepts space before the XML declaration, and HTML's entities, as in the names of developers.
    return (
      parseXml(readText(file).replace(/^(\s+)(<\?xml[^>]*>)/, "$2$1"), { ignoreUndefinedEntities: true }).root ??
      undefined
    );
  } catch (error) {
    problems.push(buildFileProblem(file, error as Error));
    return undefined;
  }
}

export function childrenOf(element: Element): XmlElement[] {
  return element?.children.filter((child) => child instanceof XmlElement) ?? [];
}

export function childOf(element: Element, name: string): Element {
  return element?.children.find((child): child is XmlElement => child instanceof XmlElement && child.name === name);
}

/** Nothing if the child is absent or blank. */
export function textOf(element: Element, name: string): string | undefined {
  return childOf(element, name)?.text.trim() || undefined;
}
