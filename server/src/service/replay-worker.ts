/** The entry point of the thread that replays a recording's objects. Its memory is gone when it ends. */
import type { HeapQuestion } from "../heap/figures";
import { serve } from "../host/workers";
import { asProfileError, ProfileError } from "../profile/load";
import { readObjects } from "../profile/objects/read";
import type { Recording } from "../profile/recording";
import { readRecording } from "../profile/recordings/read";
import { MACHINES, type Simulation } from "../protocol/simulation";
import { Replayer } from "../simulate/replayer";
import { chargeRecorded, simulate, type SimulationQuestion } from "../simulate/simulate";
import { type WindowCost, windowCost } from "../simulate/work";

/** Of the time of a whole simulation. */
const READING = 0.2;

const replays = {
  misses(file: string, { analysed, padded }: HeapQuestion): NonNullable<Recording["misses"]> {
    const { total, sites } = chargeRecorded(new Replayer(readObjects(file), MACHINES.default, padded), analysed);
    return { cost: total.cost, sites };
  },
  simulation(file: string, question: SimulationQuestion, progress: Float64Array): Simulation {
    return simulate(readObjects(file), question, (share) => (progress[0] = READING + (1 - READING) * share));
  },
  windowCost(file: string): WindowCost {
    return windowCost(new Replayer(readObjects(file), MACHINES.default), readRecording(file, { traces: false }));
  },
};

export type Replays = typeof replays;

export interface ReplayJob {
  task: keyof Replays;
  file: string;
  question: unknown;
  /** In memory that the threads share: the part of the work that is done, from 0 to 1. */
  progress: Float64Array;
}

serve(async ({ task, file, question, progress }: ReplayJob): Promise<object> => {
  try {
    return await asProfileError(file, () => Promise.resolve(replays[task](file, question as never, progress)));
  } catch (error) {
    if (error instanceof ProfileError) return { refusal: error.message };
    if (error instanceof RangeError && /allocation failed/i.test(error.message))
      return { refusal: `There is not enough memory to replay ${file}. Record it with a shorter --window.` };
    throw error;
  }
});
