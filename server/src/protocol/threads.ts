/** What reports say of threads. Names here are a public contract. */
import type { Span } from "./report";

export interface Sharing {
  /**
   * `threads`: two threads that the sources start, or one and its starter, use it in one object. Otherwise it is meant
   * to be shared: it is `volatile`, or is written through a `handle` or under a `lock`. Or only a `recording` shows it.
   */
  evidence: "threads" | "volatile" | "handle" | "lock" | "recording";
  /** A run with several threads is expected to share it. The others are only meant to be, or seldom written. */
  likely: boolean;
  /** A few of each. */
  writers: ThreadAccess[];
  readers: ThreadAccess[];
  /** The name of a lock that all its writes hold. */
  lock?: string;
  /** Whether a recording made with `--threads`, in which it was used, saw it shared. */
  recorded?: boolean;
}

/** Its span is an access. */
export interface ThreadAccess extends Span {
  file: string;
  /** The label of the method that makes it. */
  method: string;
  /** For a thread that the sources start: "the thread started at Server.java:12". */
  thread?: string;
}

/** Two fields of one object of which one thread writes one, while another writes the other or keeps reading it. */
export interface Apart {
  a: string;
  b: string;
}
