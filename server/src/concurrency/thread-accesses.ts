/** Puts threads and their accesses into words. */
import { capitalized } from "../present/wording";
import type { ThreadAccess } from "../protocol/threads";
import { isMadeByMany } from "./parallel";
import type { Site, Use } from "./trace";

/** Nothing for an entry, which any thread may call. */
export function threadOf(use: Use): string | undefined {
  const { start, method } = use.trace;
  if (!start) return method.heading.name === "main" ? "the main thread" : undefined;
  const { file } = start.site.method.heading;
  const origin = start.label ?? `started at ${file.split(/[\\/]/).at(-1)}:${start.site.line}`;
  return `${isMadeByMany(use) ? "the threads" : start.label ? "a thread" : "the thread"} ${origin}`;
}

export function threadAccessAt({ method: { heading }, line, column, length }: Site, thread?: string): ThreadAccess {
  return { file: heading.file, line, column, length, method: heading.label, thread };
}

/** "Server.poll() in the thread started at Server.java:12" */
export function whoMakes(use: Use, startsSentence = false): string {
  const thread = threadOf(use);
  const { label, kind } = (thread ? use.method : use.trace.method).heading;
  if (!thread) return label;
  if (kind !== "lambda") return `${label} in ${thread}`;
  return startsSentence ? capitalized(thread) : thread;
}
