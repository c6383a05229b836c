import { isFieldAccess } from "../flow/graph";
import { buildChain } from "../predict/chain/chain";
import { addTo } from "../odds/markov";
import type { FlowNode, MethodSummary } from "../index/summary";
import { addPair, type FieldTally, type Tallies } from "./tally";

type FieldWeights = Map<FieldTally, number>;

function addWeights(into: FieldWeights, weights: FieldWeights, factor: number): void {
  for (const [field, weight] of weights) addTo(into, field, weight * factor);
}

/** The paper's affinity: two accesses of one method are affine when they are at most two states apart. */
export function addPaperAffinity(tallies: Tallies, { events }: MethodSummary, nodes: FlowNode[], runs: number): void {
  const fields = nodes.map((node) =>
    node.events
      .map((index) => events[index])
      .filter(isFieldAccess)
      .map(({ field }) => tallies.of(field)),
  );
  if (new Set(fields.flat()).size < 2) return;
  const { states } = buildChain(
    fields,
    nodes,
    nodes.map(({ visits }) => visits),
  );
  const own = states.map(({ accesses }) => {
    const counts: FieldWeights = new Map();
    for (const field of accesses) addTo(counts, field, 1);
    return counts;
  });
  const stepAhead = (counts: FieldWeights[]): FieldWeights[] =>
    states.map(({ next }) => {
      const ahead: FieldWeights = new Map();
      for (const { to, p } of next) addWeights(ahead, counts[to], p);
      return ahead;
    });
  const oneAhead = stepAhead(own);
  const near = stepAhead(oneAhead);
  states.forEach(({ visits }, index) => {
    addWeights(near[index], oneAhead[index], 1);
    // Pairs inside the state are met from both ends.
    addWeights(near[index], own[index], 0.5);
    for (const [a, count] of own[index]) {
      for (const [b, nearby] of near[index])
        if (a.field.classId === b.field.classId) addPair(a, b, runs * visits * count * nearby);
    }
  });
}
