/** What the corpus's branches really did, as samples to learn their odds from. */
import { sum } from "simple-statistics";
import type { Block } from "../../src/flow/graph";
import {
  describeCase,
  describeTest,
  type FeatureSink,
  isNegated,
  type MethodCode,
  shapeOf,
} from "../../src/odds/features";
import { rareEdges } from "../../src/odds/odds";
import { structureOf } from "../../src/odds/structure";
import { featuresOf, type Sample, trustIn } from "./trees";

export function branchSamples(method: MethodCode, program: string): Sample[] {
  const { graph } = method;
  const shape = shapeOf(method, structureOf(graph.blocks));
  const runsOf = ({ edges }: Block): number => sum(edges.map(({ count = 0 }) => count));
  const allRuns = sum(graph.blocks.map(runsOf));
  return graph.blocks.flatMap((block, index) => {
    const { edges, test, branch } = block;
    const runs = runsOf(block);
    if (runs === 0) return [];
    const sample = (edge: number, importance: number, describe: (add: FeatureSink) => void): Sample => {
      return {
        program,
        features: featuresOf(describe),
        label: edges[edge].count! / runs,
        // Each method counts once, and its branches by their share of its decisions.
        weight: importance * (runs / allRuns) * trustIn(runs),
      };
    };
    const rare = rareEdges(shape, index);
    if (test)
      return rare.includes(true) ? [] : sample(isNegated(test) ? 1 : 0, 1, (add) => describeTest(shape, index, add));
    if (branch?.kind !== "switch") return [];
    return [...edges.keys()]
      .filter((edge) => !rare[edge])
      .map((edge) => sample(edge, 2 / edges.length, (add) => describeCase(shape, index, edge, add)));
  });
}
