/** Every setting. After a change here, `npm run manifest` brings package.json up to date. */
import { RULE_NAMES } from "./findings";

export const FIELD_FILTERS = ["memory", "references", "all"] as const;
export const MODELS = ["default", "paper"] as const;

export const MAX_DEPTH = 32;
/** It holds `Settings`, for both the editor and the command line. */
export const PROJECT_FILE = "oopredictor.json";

/** The part of JSON Schema that settings use. A string with no `enum` is a path. */
export type ValueSchema =
  | { type: "string" | "integer"; enum: readonly (string | number)[] }
  | { type: "integer" | "number"; minimum: number; maximum: number }
  | { type: "array"; items: ValueSchema }
  | { type: readonly ["string", "array"]; items: { type: "string" } }
  | { type: "boolean" }
  | { type: "string" };

export type Setting = ValueSchema & { default: unknown; option: readonly [flags: string, help: string] };

export const SETTINGS = {
  fields: {
    type: "string",
    enum: FIELD_FILTERS,
    enumDescriptions: [
      "All fields, array elements, and what the JDK's collections load.",
      "Instance fields that hold an object or an array.",
      "Instance fields, primitive ones too.",
    ],
    default: "memory",
    description: "What access chains follow. Hotness and affinity always cover all instance fields.",
    option: ["--fields <which>", "what chains follow"],
  },
  model: {
    type: "string",
    enum: MODELS,
    enumDescriptions: [
      "Follows calls, with branch odds learned from real programs.",
      "The published predictor, as a baseline. It follows no calls.",
    ],
    default: "default",
    description: "How the odds of a branch are estimated when no hint comment or recording gives them.",
    option: ["--model <model>", "ours, or the paper's, which follows no calls"],
  },
  depth: {
    type: "integer",
    minimum: 0,
    maximum: MAX_DEPTH,
    default: 8,
    description: "How many calls deep an access chain follows. With 0 it shows only a method's own accesses.",
    option: ["--depth <N>", "how many calls deep a chain follows; 0 is a method's own accesses"],
  },
  warnBelow: {
    type: "number",
    minimum: 0,
    maximum: 1,
    default: 0.35,
    description: "A method is called hard to predict if its next access can be guessed less often than this.",
    option: ["--warn-below <share>", "call a method hard to predict below this predictability"],
  },
  jvm: {
    type: "string",
    enum: ["17", "21", "25", "25-compact"],
    enumDescriptions: ["JDK 17.", "JDK 21.", "JDK 25.", "JDK 25 with -XX:+UseCompactObjectHeaders."],
    default: "25",
    description: "The HotSpot JVM that sizes and offsets are shown for.",
    option: ["--jvm <jvm>", "the HotSpot to lay objects out for"],
  },
  compressedOops: {
    type: "boolean",
    default: true,
    markdownDescription:
      "References take 4 bytes. Turn it off for ZGC, a heap of about 32 GB or more, or `-XX:-UseCompressedOops`.",
    option: ["--no-compressed-oops", "references take 8 bytes, as with -XX:-UseCompressedOops, ZGC or a 32 GB heap"],
  },
  restrictContended: {
    type: "boolean",
    default: true,
    markdownDescription:
      "`@Contended` counts only in the JDK's own classes. Turn it off if you run with `-XX:-RestrictContended`.",
    option: ["--no-restrict-contended", "@Contended counts outside the JDK, as with -XX:-RestrictContended"],
  },
  cacheLine: {
    type: "integer",
    enum: [64, 128, 256],
    default: 64,
    description: "The bytes in a cache line of the processor that runs the program. Apple's have 128.",
    option: ["--cache-line <bytes>", "of the processor that runs the program; Apple's have 128"],
  },
  disabledRules: {
    type: "array",
    items: { type: "string", enum: RULE_NAMES },
    uniqueItems: true,
    default: [],
    markdownDescription:
      'Advice to turn off. To silence one finding, put `@SuppressWarnings("oopredictor:RULE")` on its field, method or class.',
    option: ["--disable <rules>", `rules to turn off, separated by commas: ${RULE_NAMES.join(", ")}`],
  },
  classpath: {
    type: "array",
    items: { type: "string" },
    default: [],
    description:
      "Jars and class folders to resolve types in, beside those that Maven or Gradle has downloaded. A relative entry is looked up in each workspace folder.",
    option: ["--classpath <paths>", "jars and class folders, separated as in java -cp"],
  },
  profile: {
    type: ["string", "array"],
    items: { type: "string" },
    default: "",
    description:
      "A recording, heap dump, class histogram, .jfr file or collapsed stacks to load at the start, or a list of them. A relative path is looked up in each workspace folder.",
    option: [
      "--profile <file>",
      "a recording, heap dump, class histogram, .jfr file or collapsed stacks; may be repeated",
    ],
  },
} as const satisfies Record<string, Setting & Record<string, unknown>>;

/** Settings that only an editor has. Each is a set of switches, which are on by default. */
export const EDITOR_SETTINGS = {
  hovers: {
    description: "Which hovers to show.",
    switches: {
      method: "On a method's name: its likeliest access chains.",
      access: "On a field access: what is likely to come next.",
      field: "On a field's declaration: its hotness, offset and partners.",
      class: "On a class's name: the size of its objects.",
      condition: "On a condition: how often it is true.",
    },
  },
  lenses: {
    description: "Which lenses to show.",
    switches: {
      warning: "On a method that is hard to predict.",
      affinity: "On a class: opens its field affinity.",
    },
  },
};

type ValueOf<Schema> = Schema extends { enum: readonly (infer Choice)[] }
  ? Choice
  : Schema extends { items: infer Item }
    ? ValueOf<Item>[]
    : Schema extends { type: "boolean" }
      ? boolean
      : Schema extends { type: "string" }
        ? string
        : number;

export type SettingName = keyof typeof SETTINGS;
export type Settings = { [Name in Exclude<SettingName, "profile">]: ValueOf<(typeof SETTINGS)[Name]> } & {
  profile?: string | string[];
};
export type Switches<Name extends keyof typeof EDITOR_SETTINGS> = Record<
  keyof (typeof EDITOR_SETTINGS)[Name]["switches"],
  boolean
>;

export function profileFiles({ profile = [] }: Pick<Settings, "profile">): string[] {
  return [...new Set([profile].flat())];
}

/** An empty path is the same as none. */
export const DEFAULT_SETTINGS = Object.fromEntries<unknown>(
  Object.entries(SETTINGS).flatMap(([name, setting]) => (setting.default === "" ? [] : [[name, setting.default]])),
) as Settings;
