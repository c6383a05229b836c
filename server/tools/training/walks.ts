/** How long the corpus's walks really were: to learn from, and to score against. */
import { sum } from "simple-statistics";
import { describeWalk, type MethodCode, type MethodShape, shapeOf } from "../../src/odds/features";
import type { Model } from "../../src/odds/model";
import { branchOdds, loopVisits } from "../../src/odds/odds";
import { structureOf } from "../../src/odds/structure";
import type { Walk } from "../../src/odds/walks";
import { type Figure, shareOf } from "../../src/verify/statistics";
import { featuresOf, type Sample, trustIn } from "./trees";

const LONG_WALK = 8;
const NEAR = 3;
/** Lengths outside these say no more than these do. */
const [SHORTEST, LONGEST] = [0.05, 100];

/** The mean number of times that it goes round again. */
function stepsOf(method: MethodCode, { loop }: Walk, model: Model | undefined): number {
  const odds = branchOdds(method, model);
  return loopVisits(method.graph.blocks, loop, loop.header, (block) => odds[block].p) - 1;
}

function recordedWalks(method: MethodCode): { shape: MethodShape; walk: Walk; runs: number; steps: number }[] {
  const { blocks } = method.graph;
  if (!blocks.some(({ loop }) => loop)) return [];
  const shape = shapeOf(method, structureOf(blocks));
  return shape.walks.flatMap((walk) => {
    const { members } = walk.loop;
    const exits = [...members].flatMap((member) => blocks[member].edges.filter(({ to }) => !members.has(to)));
    const runs = sum(exits.map(({ count = 0 }) => count));
    return runs > 0 ? { shape, walk, runs, steps: stepsOf(method, walk, undefined) } : [];
  });
}

export function walkSamples(method: MethodCode, program: string): Sample[] {
  return recordedWalks(method).map(({ shape, walk, runs, steps }) => ({
    program,
    features: featuresOf((add) => describeWalk(shape, walk, add)),
    label: Math.log(Math.min(LONGEST, Math.max(SHORTEST, steps))),
    weight: trustIn(runs),
  }));
}

export interface WalkLength {
  recorded: number;
  predicted: number;
}

export function walkLengths(method: MethodCode, model: Model): WalkLength[] {
  return recordedWalks(method).map(({ walk, steps }) => {
    const blocks = method.graph.blocks.map((block) => ({
      ...block,
      edges: block.edges.map((edge) => ({ ...edge, count: undefined })),
    }));
    return { recorded: steps, predicted: stepsOf({ ...method, graph: { ...method.graph, blocks } }, walk, model) };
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
