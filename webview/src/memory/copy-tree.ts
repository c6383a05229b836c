/** The objects that are copied together, from the class on the left to the third hop on the right. */
import type { CopyNode, CopyOrder } from "../../../server/src/protocol/memory";
import { copyShare } from "../../../server/src/present/memory-wording";
import { percent, shortClassName } from "../../../server/src/present/notation";
import type { ClassReport } from "../../../server/src/protocol/report";
import { element, nameElement } from "../dom";
import { fieldButton, type PickField } from "./field-button";

const EXPLANATION =
  "What OpenJ9 would copy together, with each field's share of the references that the code follows from these objects";

export function copyTree(report: ClassReport, { tree }: CopyOrder, pick: PickField): HTMLElement[] {
  const branch = (object: HTMLElement, owner: string, nodes: CopyNode[]): HTMLElement => {
    const children = nodes.map((node) => branch(objectOf(node, owner), node.class, node.children));
    return element("li", "", object, ...(children.length > 0 ? [element("ul", "", ...children)] : []));
  };
  const objectOf = (node: CopyNode, owner: string): HTMLElement => {
    const { field, class: target, share } = node;
    const parts = [nameElement(field), element("span", "share", percent(share))];
    if (target !== owner) parts.push(element("span", "type", shortClassName(target)));
    const index = owner === report.name ? report.fields.findIndex(({ name }) => name === field) : -1;
    const created = index < 0 ? element("span", "object", ...parts) : fieldButton("object", index, pick, ...parts);
    created.title = `${shortClassName(owner)}.${field} leads to ${target}\n${copyShare(node)}`;
    return created;
  };
  const root = Object.assign(element("span", "object", element("span", "name", "this")), { title: report.name });
  return [element("ul", "copy-tree", branch(root, report.name, tree)), element("div", "legend", EXPLANATION)];
}
