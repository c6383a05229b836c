import { parseFile, type ParsedFile } from "../../server/src/syntax/parse";

export const parse = (text: string): ParsedFile => parseFile(text, { stem: "T", withBodies: true });

/** Every node of a kind, outer ones first. */
export function nodesOfKind(tree: unknown, kind: string): object[] {
  if (typeof tree !== "object" || tree === null) return [];
  const inner = Object.values(tree).flatMap((child) => nodesOfKind(child, kind));
  return "kind" in tree && tree.kind === kind ? [tree, ...inner] : inner;
}

export const named = (text: string) => ({ name: { text } });
