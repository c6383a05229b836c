/** What the readers of stack samples share. */
import type { Samples } from "../recording";
import { PRIMITIVE_CODES } from "../../protocol/jvm";

/** The file is no usable profile. The message says why, and names it. */
export class ProfileError extends Error {}

export type Frame = Omit<Samples["methods"][number], "count">;

const PRIMITIVES = new Map(Object.entries(PRIMITIVE_CODES).map(([name, code]) => [code, name]));

/** `(I[Ljava/lang/String;)V` has `int` and `java.lang.String[]`. Collapsed stacks write `|` for the `;`. */
export function descriptorParameters(descriptor: string): string[] {
  const list = descriptor.slice(0, descriptor.indexOf(")"));
  return [...list.matchAll(/(\[*)(?:L([^;|]+)[;|]|([BCDFIJSZ]))/g)].map(
    ([, dimensions, name, letter]) =>
      (name?.replaceAll("/", ".") ?? PRIMITIVES.get(letter)!) + "[]".repeat(dimensions.length),
  );
}

export class SampleCounter {
  private readonly methods = new Map<string, Samples["methods"][number]>();

  add(frame: Frame, count: number): void {
    const key = JSON.stringify(frame);
    this.methods.set(key, { ...frame, count: count + (this.methods.get(key)?.count ?? 0) });
  }

  /** Hottest first. */
  samples(file: string): Samples {
    if (this.methods.size === 0) throw new ProfileError(`${file} has no samples of Java methods.`);
    return { methods: [...this.methods.values()].sort((a, b) => b.count - a.count) };
  }
}
