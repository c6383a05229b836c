/** What all hovers share. */
import type { Place } from "../protocol/messages";
import type { Settings } from "../protocol/settings";
import type { Hovers } from "./configuration";
import type { Markup } from "./markup";

export const MAX_LISTED = 3;

export interface HoverContext {
  markup: Markup;
  place: Place;
  fields: Settings["fields"];
  lineText: string;
  shown: Hovers;
}

export type Paragraphs = (string | false | undefined)[];

export function inOneLine(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
