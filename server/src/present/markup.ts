/** HTML and SVG in which every string that is put in stays text. */
import escapeHtml from "escape-html";

export interface Markup {
  source: string;
}

type Content = Markup | string | number | Content[];

function sourceOf(content: Content): string {
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  if (typeof content === "number") return String(Number(content.toFixed(1)));
  return typeof content === "string" ? escapeHtml(content) : content.source;
}

/** Numbers are coordinates, and are rounded. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return { source: String.raw({ raw: parts }, ...contents.map(sourceOf)) };
}
