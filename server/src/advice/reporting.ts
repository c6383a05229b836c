/** Code that only reports on a program runs when someone asks, however long its loops are. Its names tell. */
import type { MethodSummary } from "../index/summary";
import { callsOf } from "./callers";
import type { RuleContext } from "./context";

const METHOD =
  /^(lambda\$)?((toString|dump|print|log|report|describe|show|display|snapshot|estimate)(?![a-z])|(get\w*|total\w*)(Count|Size|Bytes|Usage|Total|Length)s?$|size$)|([sS]tats|[sS]tatistics?|[mM]etrics?)(?![a-z])/;
const CLASS = /(Stats|Statistics?|Metrics?|Histogram|Monitor|Reporter|Snapshot|MX?Bean)(Impl)?(\$|@|$)/;
const CALLS_DEEP = 2;

/** By its own name, its class's, or those of all its callers. */
export function onlyReports(context: RuleContext, method: MethodSummary, depth = 0): boolean {
  if (METHOD.test(method.heading.name) || CLASS.test(method.heading.class)) return true;
  const callers = depth < CALLS_DEEP ? callsOf(context, method) : [];
  return callers.length > 0 && callers.every(([caller]) => onlyReports(context, caller, depth + 1));
}
