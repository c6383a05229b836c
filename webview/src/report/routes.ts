/** Each view of the report has an address after the `#`. Names are in it, so a link outlives the report's next version. */
import { group, greatest } from "d3-array";
import type { Location } from "../../../server/src/protocol/findings";
import { classAt } from "../../../server/src/protocol/lookup";
import type { ClassEntry, MethodEntry } from "../../../server/src/protocol/pages";
import { comparePositions, regionHolds } from "../../../server/src/protocol/positions";
import { element } from "../dom";

/** With none of these, it is the summary. */
export interface Route {
  list?: string;
  search?: string;
  class?: string;
  /** Only where two files declare the class. */
  file?: string;
  method?: string;
  field?: string;
  /** `line:column` */
  at?: string;
}

export function addressOf(route: Route): string {
  const given = (Object.entries(route) as [string, string | undefined][]).filter(([, value]) => value !== undefined);
  // Brackets stay escaped, or a chat program would end the link at them.
  return `#${String(new URLSearchParams(given as string[][])).replace(/%(24|2C|2F|3A)/g, decodeURIComponent)}`;
}

export function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** With no route, the report has nothing to show of it. */
export function link(route: Route | undefined, className: string, ...children: (Node | string)[]): HTMLElement {
  if (!route) return element("span", className, ...children);
  return Object.assign(element("a", className, ...children), { href: addressOf(route) });
}

export function signatureOf({ name, parameters }: MethodEntry): string {
  return `${name}(${parameters.join()})`;
}

export interface Routes {
  toClass: (entry: ClassEntry) => Route;
  toMethod: (entry: ClassEntry, method: MethodEntry) => Route;
  /** To the method that holds a place, or else to its class. */
  toPlace: (place: Location) => Route | undefined;
  classOf: (route: Route) => ClassEntry | undefined;
}

export function createRoutes(classes: ClassEntry[]): Routes {
  const [byName, byFile] = [group(classes, ({ name }) => name), group(classes, ({ file }) => file)];
  const toClass = ({ name, file }: ClassEntry): Route => ({
    class: name,
    file: byName.get(name)!.length > 1 ? file : undefined,
  });
  const toMethod = (entry: ClassEntry, method: MethodEntry): Route => ({
    ...toClass(entry),
    method: signatureOf(method),
  });
  return {
    toClass,
    toMethod,
    toPlace(place) {
      const entry = classAt({ classes: byFile.get(place.file) ?? [] }, place);
      if (!entry) return undefined;
      // A field's declaration leads to its class, though a constructor runs its initialiser.
      const around = entry.methods.filter(({ nameSpan, regions }) => nameSpan && regionHolds(regions[0], place));
      const method = greatest(around, (a, b) => comparePositions(a.regions[0], b.regions[0]));
      return { ...(method ? toMethod(entry, method) : toClass(entry)), at: `${place.line}:${place.column}` };
    },
    classOf(route) {
      const namesakes = byName.get(route.class ?? "") ?? [];
      return namesakes.find(({ file }) => file === route.file) ?? namesakes.at(0);
    },
  };
}
