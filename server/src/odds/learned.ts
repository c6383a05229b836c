/** Runs the boosted trees that `npm run train` has learned. */
import type { FeatureSink } from "./features";

/** A leaf is its value. A split sends a feature at or below its threshold to the left; `value` is its mean. */
export type Tree = number | [feature: number, threshold: number, value: number, left: Tree, right: Tree];

export interface BranchModel {
  /** Each as `[group, word]`. */
  features: string[][];
  trees: Tree[];
}

export interface Verdict {
  p: number;
  reason: string;
}

/** What each group of features amounts to, to finish "likely, …". */
const REASONS: [groups: string[], reason: string][] = [
  [["operator", "written", "left", "right", "form"], "as such tests usually go"],
  [["left name", "right name", "left type", "right type", "named form"], "going by the names in it"],
  [["source", "right source", "source name", "subject"], "going by where its value comes from"],
  [["holds", "fails", "balance"], "going by what each side does"],
  [["holds calls", "fails calls"], "going by what each side calls"],
  [["loop", "holds loop", "fails loop"], "as loops usually go"],
  [["place", "case", "neighbours"], "going by its place in the method"],
  [["method"], "going by the method's name"],
];

/** An edit leaves nearly all of a file's branches as they were. This is room for a few large files. */
const MAX_REMEMBERED = 10_000;

export class LearnedOdds {
  private readonly indexes = new Map<string, Map<string, number>>();
  private readonly reasonOf: number[];
  private readonly values: Float64Array;
  /** Four numbers a node: feature or -1, threshold, value, and where its right child is. The left one follows it. */
  private readonly nodes: Float64Array;
  private readonly roots: number[];
  private readonly verdicts = new Map<string, Verdict>();
  /** Each feature that was given, and its value. */
  private given: number[] = [];
  private readonly pulls = new Float64Array(REASONS.length);

  constructor({ features, trees }: BranchModel) {
    features.forEach(([group, word], index) =>
      this.indexes.set(group, (this.indexes.get(group) ?? new Map<string, number>()).set(word, index)),
    );
    this.reasonOf = features.map(([group]) => REASONS.findIndex(([groups]) => groups.includes(group)));
    this.values = new Float64Array(features.length);
    const nodes: number[] = [];
    const lay = (tree: Tree): number => {
      const at = nodes.length;
      if (typeof tree === "number") nodes.push(-1, 0, tree, 0);
      else {
        nodes.push(tree[0], tree[1], tree[2], 0);
        lay(tree[3]);
        nodes[at + 3] = lay(tree[4]);
      }
      return at;
    };
    this.roots = trees.map(lay);
    this.nodes = Float64Array.from(nodes);
  }

  private readonly add: FeatureSink = (group, word, value = 1) => {
    const index = this.indexes.get(group)?.get(word);
    if (index !== undefined) this.given.push(index, value);
  };

  judge(describe: (add: FeatureSink) => void): Verdict {
    this.given = [];
    describe(this.add);
    const key = this.given.join();
    let verdict = this.verdicts.get(key);
    if (!verdict) {
      if (this.verdicts.size === MAX_REMEMBERED) this.verdicts.clear();
      this.verdicts.set(key, (verdict = this.runTrees()));
    }
    return verdict;
  }

  /** The reason is the group whose splits moved the result most in the direction that it took. */
  private runTrees(): Verdict {
    const { nodes, values, pulls, given } = this;
    values.fill(0);
    pulls.fill(0);
    for (let at = 0; at < given.length; at += 2) values[given[at]] = given[at + 1];
    let logit = 0;
    for (let at of this.roots) {
      for (let feature = nodes[at]; feature >= 0; feature = nodes[at]) {
        const next = values[feature] <= nodes[at + 1] ? at + 4 : nodes[at + 3];
        pulls[this.reasonOf[feature]] += nodes[next + 2] - nodes[at + 2];
        at = next;
      }
      logit += nodes[at + 2];
    }
    let strongest = 0;
    for (let index = 1; index < pulls.length; index++)
      if (pulls[index] * logit > pulls[strongest] * logit) strongest = index;
    return { p: 1 / (1 + Math.exp(-logit)), reason: REASONS[strongest][1] };
  }
}
