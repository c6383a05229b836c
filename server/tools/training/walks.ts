/** How long the corpus's walks really were: to learn from, and to score against. */
import { sum } from "simple-statistics";
import type { MethodCode } from "../../src/odds/features";
import type { Model } from "../../src/odds/model";
import { branchOdds, loopVisits } from "../../src/odds/odds";
import { structureOf } from "../../src/odds/structure";
import { type Walk, WALK_KINDS, walksIn } from "../../src/odds/linked-loops";
import { type Figure, shareOf } from "../../src/verify/statistics";
import { trustIn } from "./trees";

const LONG_WALK = 8;
const NEAR = 3;
/** One very long list must not decide the mean. */
const LONGEST = 30;

/** The mean number of times that it goes round again. */
function stepsOf(method: MethodCode, { loop }: Walk, model: Model | undefined): number {
  const odds = branchOdds(method, model);
  return loopVisits(method.graph.blocks, loop, loop.header, (block) => odds[block].p) - 1;
}

export interface RecordedWalk extends Walk {
  /** How often the loop was left. */
  runs: number;
  steps: number;
}

export function recordedWalks(method: MethodCode): RecordedWalk[] {
  const { blocks } = method.graph;
  if (!blocks.some(({ loop }) => loop)) return [];
  return walksIn(method.graph, structureOf(blocks).loops).flatMap((walk) => {
    const { members } = walk.loop;
    const exits = [...members].flatMap((member) => blocks[member].edges.filter(({ to }) => !members.has(to)));
    const runs = sum(exits.map(({ count = 0 }) => count));
    return runs > 0 ? { ...walk, runs, steps: stepsOf(method, walk, undefined) } : [];
  });
}

export function learnWalks(walks: RecordedWalk[]): Model["walks"] {
  const meanOf = (kind: string): number => {
    const those = walks.filter((walk) => walk.kind === kind);
    const steps = sum(those.map((walk) => trustIn(walk.runs) * Math.min(LONGEST, walk.steps)));
    return Number((steps / sum(those.map(({ runs }) => trustIn(runs)))).toFixed(2));
  };
  return Object.fromEntries(Object.keys(WALK_KINDS).map((kind) => [kind, meanOf(kind)])) as Model["walks"];
}

export interface WalkLength {
  recorded: number;
  predicted: number;
}

export function walkLengths(method: MethodCode, model: Model): WalkLength[] {
  return recordedWalks(method).map((walk) => {
    const blocks = method.graph.blocks.map((block) => ({
      ...block,
      edges: block.edges.map((edge) => ({ ...edge, count: undefined })),
    }));
    return { recorded: walk.steps, predicted: stepsOf({ ...method, graph: { ...method.graph, blocks } }, walk, model) };
  });
}

/** The short walks are there to show what predicting the long ones costs. They count the object they start at. */
export function walkFigures(walks: WalkLength[]): { title: string; walks: number; near: Figure }[] {
  const figure = (title: string, isLong: boolean): { title: string; walks: number; near: Figure } => {
    const those = walks.filter(({ recorded }) => recorded >= LONG_WALK === isLong);
    const start = isLong ? 0 : 1;
    const isNear = ({ recorded, predicted }: WalkLength): boolean =>
      Math.abs(Math.log((predicted + start) / (recorded + start))) <= Math.log(NEAR);
    return { title, walks: those.length, near: shareOf(those, isNear) };
  };
  return [figure(`${LONG_WALK} steps or more`, true), figure("Fewer", false)];
}
