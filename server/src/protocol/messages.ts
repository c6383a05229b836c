/** What the server, the VS Code client and the panel say to each other beyond standard LSP. */
import type { HotSpots } from "./hot-spots";
import type { ClassReport, FieldName, FieldUse, MethodReport, Position, Span } from "./report";
import type { Settings } from "./settings";

export const SETTINGS_SECTION = "oopredictor";
export const CHAIN_LANGUAGE = "oopredict-chain";

/** Each takes an optional `Place`, and the cursor without one. */
export const COMMANDS = {
  showChain: "oopredictor.showChain",
  showAffinity: "oopredictor.showAffinity",
  showChainAsText: "oopredictor.showChainAsText",
} as const;

/** Takes a URI and a `Span` to select. */
export const REVEAL_COMMAND = "oopredictor.reveal";

/** Takes the same, and shows the code actions of this kind there. */
export const OFFER_HINTS_COMMAND = "oopredictor.offerHints";
export const HINT_ACTION_KIND = "quickfix.hint";

export const RECORD_RUN_COMMAND = "oopredictor.record";
/** Takes the URIs of two runs, and asks for those that it is not given. */
export const COMPARE_COMMAND = "oopredictor.compare";
export const DIAGNOSTIC_SOURCE = "OOPredictor";

/** Any client can run these with `workspace/executeCommand`. `load` takes paths or `file:` URIs. */
export const PROFILE_COMMANDS = { load: "oopredictor.loadProfile", unload: "oopredictor.unloadProfile" } as const;

export interface InitializationOptions {
  /** The client implements `COMMANDS`, so hovers and lenses may refer to them. */
  hasCommands?: boolean;
  /** Saves starting over when the answer to `workspace/configuration` arrives. */
  settings?: Partial<Settings>;
  /** The profiles that a command loaded before the server was last stopped. */
  chosenProfile?: string | string[];
  /** A project file may then name no path. */
  isUntrusted?: boolean;
}

export interface Place {
  uri: string;
  position: Position;
}

/** With a `method`, the place is that method's name. If the name is no longer there, it is looked for in the file. */
export interface PinnedPlace extends Place {
  method?: Pick<MethodReport, "class" | "name" | "parameters" | "label">;
}

/** Why there is nothing to show, as a sentence for the user. */
export interface Empty {
  empty: string;
}

export interface MethodView {
  method: MethodReport;
  fields: Settings["fields"];
  /** The URI of each file that the method's report names. */
  uris: Record<string, string>;
}

export type ChainView = Empty | MethodView;
/** The places of its heap's parts have URIs as their files. */
export type AffinityView = Empty | { report: ClassReport; partial: boolean; outdated?: boolean };

/** The results of the custom requests, by method name. Each takes a `Place`. */
export interface ViewRequests {
  [CHAIN_AT]: ChainView;
  [AFFINITY_AT]: AffinityView;
}

export const CHAIN_AT = "oopredictor/chainAt";
export const AFFINITY_AT = "oopredictor/affinityAt";
/** Takes nothing, and gives a `HotSpotsView`. */
export const HOT_SPOTS = "oopredictor/hotSpots";
/** Takes a `FieldName`, and gives a `UsesView`. */
export const FIELD_USES = "oopredictor/fieldUses";
/** Takes the URIs `before` and `after`, and gives a `Comparison`. */
export const COMPARE = "oopredictor/compare";
/** Takes the `uri` of the document in front, if any, and gives a `StatusView`. */
export const STATUS = "oopredictor/status";

/** Its files are URIs. */
export type HotSpotsView = Empty | { spots: HotSpots; partial: boolean };
/** Its files are URIs. */
export type UsesView = FieldUse[];

export interface Health {
  indexing: "running" | "cancelled" | "done";
  files: number;
  /** How many times a file has been analysed since the start. */
  parsedFiles: number;
  /** Those outside the open documents. The log has each. */
  problems: number;
}

export interface StatusView extends Health {
  /** The accesses of the document that could not be resolved. */
  unresolved: Span[];
}

/** From the server: views may have changed with no edit to their document. */
export const VIEWS_CHANGED = "oopredictor/viewsChanged";

/** From the server, with a `ProfileStatus`. */
export const PROFILE_CHANGED = "oopredictor/profileChanged";

export interface ProfileStatus {
  files: string[];
  /** A command chose them, rather than the setting. */
  isChosen: boolean;
  /** Why a file could not be read the last time. */
  problem?: string;
  /** How much of them the sources match, once all are analysed. */
  match?: { text: string; isPoor: boolean };
}

export type Section = "chain" | "affinity";

export type ToPanel =
  | { type: "chain"; view: ChainView; cursor?: Place }
  | { type: "affinity"; view: AffinityView; uri?: string; cursor?: Place }
  /** With `keepsChainAside`, the chain at the cursor stays folded: a field's initialiser has one too. */
  | { type: "expand"; section: Section; keepsChainAside?: boolean }
  | { type: "uses"; field: FieldName; uses: UsesView }
  /** With no place, it follows the cursor. */
  | { type: "pinned"; place?: PinnedPlace };

export interface Source {
  uri: string;
  span: Span;
  /** It is a step of the chain on show, which stays even if the step is in another method. */
  keepsChain?: boolean;
}

export const EXPORT_FORMATS = ["svg", "png", "dot", "json"] as const;

export interface Export {
  /** Of the method or class. */
  name: string;
  format: (typeof EXPORT_FORMATS)[number];
  /** In Base64 for `png`. */
  content: string;
}

export function exportFileName({ name, format }: Export): string {
  return `${name.replace(/[^\p{L}\p{N}_.]+/gu, "-").replace(/^[-.]+|-$/g, "")}.${format}`;
}

export type FromPanel =
  | { type: "ready"; pinnedAt?: PinnedPlace }
  | { type: "pin"; isPinned: boolean }
  | { type: "select"; field?: FieldName }
  | ({ type: "reveal" } & Source)
  | ({ type: "export" } & Export);
