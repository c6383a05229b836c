/** Rows for a narrow list. What is cut off is their end, so the figure comes first, and then what tells them apart. */
import { range } from "d3-array";
import type { ChaseSpot, HotSpot, HotSpots, MemorySpot } from "../protocol/hot-spots";
import { distinctNames } from "./distinct-names";
import { size } from "./heap-wording";

export interface Row {
  label: string;
  description: string;
}

interface Parts {
  spot: HotSpot;
  name: string;
  /** The class of a method or field. */
  owner: string;
}

const METHOD_LISTS: (keyof HotSpots)[] = ["chases", "hardMethods", "misses"];
/** Enough to reach a module above its packages and `src/main/java`. */
const MAX_FOLDERS = 12;
/** `Outer.Inner.name(…)`, but not `new Node(…)` or `lambda in Node.find`. */
const MEMBER = /^([^\s(]+)\.([^.\s(]+)(\(.*\))?$/;

function partsOf(spot: HotSpot, list: keyof HotSpots): Parts {
  const isClass = !METHOD_LISTS.includes(list) && (spot as MemorySpot).field === undefined;
  const [, owner, name, parameters] = (!isClass && MEMBER.exec(spot.label)) || [];
  if (!name) return { spot, name: spot.label.replace(/\(.+\)$/, "(…)"), owner: "" };
  return { spot, name: parameters ? `${name}()` : name, owner };
}

function figureOf(spot: HotSpot): string | undefined {
  const { bytes, savedBytes, brief }: HotSpot & { bytes?: number; savedBytes?: number } = spot;
  if (savedBytes) return `saves ${size(savedBytes)}`;
  return bytes === undefined ? brief : size(bytes);
}

/** What its figure does not say already. */
function detailOf(spot: HotSpot): string {
  const { detail, text } = spot as Partial<MemorySpot & ChaseSpot>;
  return detail ?? text ?? spot.figures;
}

const folderOf = ({ file }: HotSpot, depth: number): string =>
  decodeURIComponent(
    file
      .split("/")
      .slice(-1 - depth, -1)
      .join("/"),
  );

/** The spots' files are URIs. */
export function sideBarRows(spots: HotSpot[], list: keyof HotSpots): Row[] {
  const parts = spots.map((spot) => partsOf(spot, list));
  const hasOverload = ({ spot, name, owner }: Parts): boolean =>
    parts.some(
      (other) => other.spot !== spot && other.spot.file === spot.file && other.name === name && other.owner === owner,
    );
  const namer =
    (folders: number) =>
    (each: Parts): string =>
      `${each.name}${hasOverload(each) ? `:${each.spot.line}` : ""}${folders > 0 ? ` in ${folderOf(each.spot, folders)}` : ""}\n${each.owner}`;
  const names = distinctNames(parts, range(MAX_FOLDERS + 1).map(namer));
  return parts.map((each) => {
    const [name, owner] = names.get(each)!.split("\n");
    const figure = figureOf(each.spot);
    return {
      label: figure ? `${figure} · ${name}` : name,
      description: [owner, detailOf(each.spot)].filter(Boolean).join(" · "),
    };
  });
}
