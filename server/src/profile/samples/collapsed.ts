/** async-profiler's collapsed stacks: a line for each stack, root first, then its count. */
import type { Samples } from "../recording";
import { descriptorParameters, type Frame, ProfileError, SampleCounter } from "./samples";

const STACK = /^(.*\S)\s+(\d+)$/;
/** After the method may come a line (`:12`) or a bytecode index (`@7`), then how it was compiled (`_[j]`). */
const FRAME =
  /^(?<owner>[^\s(:]+)\.(?<name>[^\d\s.(:/][^\s.(:/]*?)(?<descriptor>\(.*\)\S+?)?(?:[:@]\d+)?(?:_\[[ji01]\])?$/;
/** A `;` inside a descriptor's brackets separates no frames. */
const FRAMES = /(?:\([^()\s]*\)|[^;])+/g;
/** The kernel's mark; a library, alone or before its function; the part of a C function that GCC moved away. */
const NATIVE = /_\[k\]$|^\/|\.(so(\.\d+)*|dylib|dll)(`|$)|^[a-z_]\w*(\.\w+\.\d+)*\.cold$/;

/** Nothing for a frame of the kernel, of the JVM or of a native library. */
function javaFrame(text: string): Frame | undefined {
  const groups = NATIVE.test(text) ? undefined : FRAME.exec(text)?.groups;
  if (!groups) return undefined;
  const { owner, name, descriptor } = groups;
  return {
    class: owner.replaceAll("/", "."),
    name,
    ...(descriptor && { parameters: descriptorParameters(descriptor) }),
  };
}

export function isBlankOrComment(line: string): boolean {
  return /^\s*(#|$)/.test(line);
}

export function isCollapsedStack(line: string): boolean {
  return STACK.test(line.trim()) && !line.includes("\0");
}

export async function readCollapsed(file: string, lines: AsyncIterable<string>): Promise<Samples> {
  const counter = new SampleCounter();
  let number = 0;
  for await (const line of lines) {
    number++;
    if (isBlankOrComment(line)) continue;
    const [, stack, count] = STACK.exec(line.trim()) ?? [];
    if (!stack) throw new ProfileError(`${file}:${number}: a collapsed stack must end in a space and a whole number.`);
    // Time in native code belongs to the Java method that called it.
    const top = stack.match(FRAMES)?.findLast(javaFrame);
    if (top) counter.add(javaFrame(top)!, Number(count));
  }
  return counter.samples(file);
}
