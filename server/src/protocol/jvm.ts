/** The HotSpot whose object layouts are shown. */
import { DEFAULT_SETTINGS, SETTINGS, type Settings } from "./settings";

export const JVMS = SETTINGS.jvm.enum;

export type JvmSettings = Pick<Settings, "jvm" | "compressedOops" | "restrictContended" | "cacheLine">;

const { jvm, compressedOops, restrictContended, cacheLine } = DEFAULT_SETTINGS;
export const DEFAULT_JVM: JvmSettings = { jvm, compressedOops, restrictContended, cacheLine };

/** An object starts at a multiple of this, and its size is one. */
export const OBJECT_ALIGNMENT = 8;

export type Release = 17 | 21 | 25;
export const LATEST_RELEASE: Release = 25;

export function releaseOf({ jvm }: Pick<JvmSettings, "jvm">): Release {
  return parseInt(jvm) as Release;
}

/** For people: `JDK 25, compact headers`. */
export function jvmLabel(settings: JvmSettings): string {
  const { jvm, compressedOops, restrictContended } = settings;
  const options = [
    ...(jvm === "25-compact" ? ["compact headers"] : []),
    ...(compressedOops ? [] : ["8-byte references"]),
    ...(restrictContended ? [] : ["@Contended on"]),
  ];
  return [`JDK ${releaseOf(settings)}`, ...options].join(", ");
}

/** The letters for primitive types in a descriptor. */
export const PRIMITIVE_CODES = {
  boolean: "Z",
  byte: "B",
  short: "S",
  char: "C",
  int: "I",
  long: "J",
  float: "F",
  double: "D",
  void: "V",
};
