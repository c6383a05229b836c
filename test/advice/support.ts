import type { Finding, Fix } from "../../server/src/protocol/findings";
import type { Settings } from "../../server/src/protocol/settings";
import type { Profile } from "../../server/src/profile/recording";
import { expect } from "vitest";
import { analyzeSources } from "../../server/tools/support/analyze";

export function findingsIn(
  sources: string | Record<string, string>,
  settings: Partial<Settings> = {},
  profile?: Profile,
): Finding[] {
  const { findings, problems } = analyzeSources(sources, settings, profile);
  expect(problems).toEqual([]);
  return findings();
}

/** Each finding as its rule and the text that it underlines. */
export function underlined(source: string, settings: Partial<Settings> = {}, profile?: Profile): string[] {
  const lines = source.split("\n");
  return findingsIn(source, settings, profile).map(
    ({ rule, line, column, length }) => `${rule} ${lines[line - 1].slice(column - 1, column - 1 + length)}`,
  );
}

/** A twin of some source. It fails if a text to replace is not there, since the twin would then prove nothing. */
export function changed(source: string, ...pairs: string[]): string {
  if (pairs.length === 0) return source;
  const [old, replacement, ...rest] = pairs;
  expect(source).toContain(old);
  return changed(source.replaceAll(old, replacement), ...rest);
}

export const SESSIONS = `import java.util.*;
import java.util.concurrent.atomic.*;

public class Sessions {
  public static class Session {
    private final AtomicLong hits = new AtomicLong();
    void hit() { hits.incrementAndGet(); }
    long count() { return hits.get(); }
  }

  private final List<Session> open = new ArrayList<>();

  void connect() { open.add(new Session()); }

  long total() {
    long sum = 0;
    for (Session each : open) sum += each.count();
    return sum;
  }
}
`;

export const SCANNER = `public class Scanner {
  private final int[] values;
  private volatile boolean cancelled;

  Scanner(int[] values) { this.values = values; }

  long sum(int count) {
    long sum = 0;
    for (int i = 0; i < count && !cancelled; i++) sum += this.values[i];
    return sum;
  }
}
`;

/** Makes a fix's edits. */
export function applied(source: string, { edits }: Fix): string {
  const lines = source.split(/(?<=\n)/);
  const offset = (line: number, column: number): number => lines.slice(0, line - 1).join("").length + column - 1;
  return edits.reduceRight(
    (text, { line, column, endLine, endColumn, text: added }) =>
      text.slice(0, offset(line, column)) + added + text.slice(offset(endLine, endColumn)),
    source,
  );
}
