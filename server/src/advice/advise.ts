/** The entry to `advice/`: runs the rules that are on, and ranks what they find. */
import { groups } from "d3-array";
import type { Threads } from "../concurrency/threads";
import type { Observed } from "../profile/observed";
import type { World } from "../predict/calls/targets";
import { isLead } from "../protocol/findings";
import { comparePositions } from "../protocol/positions";
import type { Settings } from "../protocol/settings";
import type { RankedAdvice, Rule } from "./rule";
import { boxedCollection } from "./rules/boxed-collection";
import { brokenPadding } from "./rules/broken-padding";
import { emptyCollection } from "./rules/empty-collection";
import { falseSharing } from "./rules/false-sharing";
import { flattenArray } from "./rules/flatten-array";
import { inlineObject } from "./rules/inline-object";
import { linkedList } from "./rules/linked-list";
import { repeatedLoad } from "./rules/repeated-load";
import { smallCollection } from "./rules/small-collection";
import { splitCold } from "./rules/split-cold";
import { unorderedAccess } from "./rules/unordered-access";
import { RuleContext } from "./context";

/** Where no measurement tells two remedies for a field apart, the earlier rule's is taken. */
const RULES: Rule[] = [
  ...[boxedCollection, linkedList, emptyCollection, smallCollection, flattenArray, inlineObject],
  ...[repeatedLoad, splitCold, brokenPadding, falseSharing, unorderedAccess],
];

/** A change that must be made by hand has to save this many times as much to be advised instead. */
const QUICK_FIX_BONUS = 1.25;

export function advise(world: World, threads: Threads, settings: Settings, observed?: Observed): RankedAdvice[] {
  const context = new RuleContext(world, threads, settings, observed);
  const found = (rules: Rule[]): RankedAdvice[] =>
    rules
      .filter(({ name }) => !settings.disabledRules.includes(name))
      .flatMap((rule) => rule.find(context).map((advice) => ({ rule: rule.name, ...advice })));
  const competing = found(RULES.filter(({ changesStorage }) => changesStorage));
  const best = groups(competing, ({ file, line, column }) => `${file} ${line} ${column}`).map(([, all]) => bestOf(all));
  return [...best, ...found(RULES.filter(({ changesStorage }) => !changesStorage))].sort(
    (a, b) => b.benefit - a.benefit || (a.file === b.file ? comparePositions(a, b) : a.file < b.file ? -1 : 1),
  );
}

function bestOf(all: RankedAdvice[]): RankedAdvice {
  const worth = ({ savedBytes = 0, remedy }: RankedAdvice): number => savedBytes * (remedy ? QUICK_FIX_BONUS : 1);
  return all.sort((a, b) => Number(isLead(a)) - Number(isLead(b)) || worth(b) - worth(a))[0];
}
