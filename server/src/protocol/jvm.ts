/** The HotSpot whose object layouts are shown. */
export const JVMS = ["17", "21", "25", "25-compact"] as const;
export const CACHE_LINES = [64, 128, 256] as const;

export interface JvmSettings {
  jvm: (typeof JVMS)[number];
  /** `-XX:+UseCompressedOops`: a reference takes 4 bytes. HotSpot turns it off from about 32 GB of heap, and for ZGC. */
  compressedOops: boolean;
  /** `-XX:+RestrictContended`: `@Contended` counts only in the JDK's own classes. */
  restrictContended: boolean;
  /** The bytes in a cache line of the processor that it runs on. */
  cacheLine: (typeof CACHE_LINES)[number];
}

export const DEFAULT_JVM: JvmSettings = { jvm: "25", compressedOops: true, restrictContended: true, cacheLine: 64 };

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
