/** The entry to `advice/`: runs the rules that are on, and ranks what they find. */
import type { Observed } from "../profile/observed";
import type { World } from "../predict/calls/targets";
import { comparePositions } from "../protocol/positions";
import type { Settings } from "../protocol/settings";
import type { RankedAdvice, Rule } from "./rule";
import { brokenPadding } from "./rules/broken-padding";
import { falseSharing } from "./rules/false-sharing";
import { inlineObject } from "./rules/inline-object";
import { repeatedLoad } from "./rules/repeated-load";
import { splitCold } from "./rules/split-cold";
import { unorderedAccess } from "./rules/unordered-access";
import { RuleContext } from "./context";

const RULES: Rule[] = [inlineObject, repeatedLoad, splitCold, brokenPadding, falseSharing, unorderedAccess];

export function advise(world: World, settings: Settings, observed?: Observed): RankedAdvice[] {
  const context = new RuleContext(world, settings, observed);
  return RULES.filter(({ name }) => !settings.disabledRules.includes(name))
    .flatMap((rule) => rule.find(context).map((advice) => ({ rule: rule.name, ...advice })))
    .sort((a, b) => b.benefit - a.benefit || (a.file === b.file ? comparePositions(a, b) : a.file < b.file ? -1 : 1));
}
