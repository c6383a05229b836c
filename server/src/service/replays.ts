/** Replays a recording's objects, in a thread of its own that no hover waits for. */
import type { HeapQuestion } from "../heap/figures";
import { libraryStamp, productDigest, readEntry, writeEntry } from "../host/cache";
import { REPLAY_WORKER_SCRIPT } from "../host/installation";
import { isDeepStrictEqual } from "../host/system";
import { withInlining } from "../host/workers";
import { type Opened, ProfileError } from "../profile/load";
import { hasObjects } from "../profile/objects/read";
import type { Profile } from "../profile/recording";
import type { Finding } from "../protocol/findings";
import type { Simulation } from "../protocol/simulation";
import { advisedChanges } from "../simulate/question";
import type { SimulationQuestion, SourceFacts } from "../simulate/simulate";
import { type MemoryTime, memoryTime } from "../simulate/work";
import { inThread, type Loading } from "./heaps";
import type { ReplayJob, Replays } from "./replay-worker";

/** The last answer for each file and task is kept on disk, with its question. */
async function replay<Task extends keyof Replays>(
  task: Task,
  file: string,
  question: Parameters<Replays[Task]>[1],
  loading: Loading,
  useCache: boolean,
): Promise<ReturnType<Replays[Task]>> {
  type Answer = ReturnType<Replays[Task]>;
  const slot = useCache && { name: `${task} ${file}`, key: `${productDigest()} ${libraryStamp(file)}` };
  const stored = slot && readEntry<{ question: unknown; answer: Answer }>(slot)?.value;
  if (stored && isDeepStrictEqual(stored.question, question)) return stored.answer;
  const job: Omit<ReplayJob, "progress"> = { task, file, question };
  const answer = await withInlining(() => inThread<Answer>(REPLAY_WORKER_SCRIPT, job, loading));
  if (slot) writeEntry(slot, { question, answer });
  return answer;
}

export type SimulationOptions = Pick<SimulationQuestion, "machine" | "nodes">;

/** One simulation serves for as long as its recording is loaded: that shows the program as it was, whatever is edited. */
export class Simulations {
  private last: { opened: Opened[]; options: SimulationOptions; result: Promise<Simulation> } | undefined;

  constructor(
    private readonly askSources: () => Promise<[facts: SourceFacts | undefined, advice: Finding[] | undefined]>,
    private readonly useCache: boolean,
  ) {}

  /** Nothing without a recording that has objects. */
  of(opened: Opened[], options: SimulationOptions, loading: Loading): Promise<Simulation> | undefined {
    const file = fileWithObjects(opened);
    if (file === undefined) return undefined;
    if (this.last?.opened === opened && isDeepStrictEqual(this.last.options, options)) return this.last.result;
    const result = this.askSources().then(([facts, advice = []]) => {
      if (!facts) throw new ProfileError(`The classes of the sources could not be listed for ${file}.`);
      const question = { ...facts, ...options, advised: advisedChanges(advice) };
      return replay("simulation", file, question, loading, this.useCache);
    });
    this.last = { opened, options, result };
    return result;
  }
}

/** Of several recordings with objects, the last counts. */
function fileWithObjects(opened: Opened[]): string | undefined {
  return opened.findLast((each) => each.hasObjects)?.file;
}

export async function withMisses(
  profile: Profile | undefined,
  opened: Opened[],
  question: HeapQuestion,
  { signal }: Loading,
  useCache: boolean,
): Promise<Profile | undefined> {
  const file = fileWithObjects(opened);
  if (profile?.kind !== "recording" || file === undefined) return profile;
  return { ...profile, misses: await replay("misses", file, question, { signal }, useCache) };
}

/** Both are recordings. Nothing if neither has objects; `reason` finishes the sentence "There is no memory time: …". */
export async function memoryTimeOf(
  before: string,
  after: string,
): Promise<MemoryTime | { reason: string } | undefined> {
  const without = [before, after].filter((file) => !hasObjects(file));
  if (without.length === 2) return undefined;
  if (without.length === 1) return { reason: `${without[0]} was recorded without --objects` };
  const [first, second] = await Promise.all(
    [before, after].map((file) => replay("windowCost", file, undefined, {}, false)),
  );
  const reason = "the two windows have no method in common that ran often. Record both with the same --from";
  return memoryTime(first, second) ?? { reason };
}
