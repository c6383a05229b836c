/** Two fields that are likely to share a cache line, where one is written often while another thread uses the other. */
import type { PlacedField } from "../../layout/lay-out";
import { chanceOfSharing, type Parting, partingOf, TRANSFER_COST } from "../../layout/lines";
import type { Contention } from "../../concurrency/contention";
import { whoMakes } from "../../concurrency/thread-accesses";
import type { Use } from "../../concurrency/trace";
import { jvmLabel } from "../../protocol/jvm";
import { percent, shortClassName } from "../../present/notation";
import { counted } from "../../present/wording";
import { evidenceAt, evidenceOnField } from "../evidence";
import { paddingIn } from "../padding";
import { type Advice, locate, type Rule } from "../rule";
import { heatOf, type RuleContext } from "../context";

const MIN_CHANCE = 0.5;
/** In a recording. Fewer crossings than this are those of starting and stopping. */
const MIN_CROSSINGS = 20;
const MIN_RECORDED_WRITES = 1_000;

export const falseSharing: Rule = {
  name: "false-sharing",
  find(context) {
    // One finding for a field is enough, and a pair that both threads write is found from either side.
    const reported = new Set<string>();
    const isWriteFirst = (a: Contention, b: Contention): number => Number(b.used.isWrite) - Number(a.used.isWrite);
    return context.threads.contentions.toSorted(isWriteFirst).flatMap((contention) => {
      const { written, used } = contention;
      if (reported.has(written.variable.key)) return [];
      const advice = adviceOn(context, contention);
      if (advice) for (const { variable } of used.isWrite ? [written, used] : [written]) reported.add(variable.key);
      return advice ?? [];
    });
  },
};

function adviceOn(context: RuleContext, { classId, written, used, evidence }: Contention): Advice | undefined {
  const layout = context.layouts.of(classId);
  const owner = context.classes.get(written.variable.classId);
  const span = context.declarationOf(written.variable)?.nameSpan;
  // Padding that fails is another rule's business.
  if (!("fields" in layout) || !owner || !span || paddingIn(context, layout).size > 0) return undefined;
  const [a, b] = [written, used].map(({ variable }) =>
    layout.fields.find((field) => field.classId === variable.classId && field.name === variable.name),
  );
  if (!a || !b || !context.declarationOf(b)) return undefined;
  const chance = chanceOfSharing(a.offset, b.offset, layout.jvm);
  const crossings = context.observed?.crossings(a, b);
  if (chance < MIN_CHANCE || (crossings === undefined ? isSeldomWritten(context, written) : crossings < MIN_CROSSINGS))
    return undefined;

  const verb = used.isWrite ? "writes" : evidence === "spin" ? "uses" : "reads";
  const does = evidence === "spin" ? "spins on and writes" : "writes";
  const seen = crossings === undefined ? "" : ` The recording confirms it, with ${counted(crossings, "crossing")}.`;
  const accessBy = (use: Use, action: string): Advice["evidence"][number] =>
    evidenceAt({ method: use.method, event: use }, `${whoMakes(use)} ${action} ${use.variable.name}`);
  return {
    ...locate(owner.file, span),
    class: owner.name,
    message:
      `${a.name} (offset ${a.offset}) and ${b.name} (offset ${b.offset}) share a cache line in ${percent(chance)} of ` +
      `objects on ${jvmLabel(layout.jvm)}. ${whoMakes(written, true)} ${does} ${a.name} while ${whoMakes(used)} ` +
      `${verb} ${b.name}.${seen} ${remedyText(partingOf(layout, a, b))}`,
    evidence: [
      accessBy(written, does),
      accessBy(used, verb),
      ...evidenceOnField(context, b, `is at offset ${b.offset}`),
    ],
    benefit: TRANSFER_COST * chance * Math.min(1, context.shareOf(Math.max(1, heatOf(context.usesOf(a))))),
  };
}

/** A plain recording doesn't count writes through handles. */
function isSeldomWritten({ observed }: RuleContext, { variable, method, isHandled }: Use): boolean {
  const writes = isHandled || !method.profile?.count ? undefined : observed?.writes(variable);
  return writes !== undefined && writes < MIN_RECORDED_WRITES;
}

function remedyText({ upper, lower, bytes, distance }: Parting): string {
  const nameOf = (field: PlacedField): string => shortClassName(field.class);
  const padding = `a class of ${bytes} byte fields between`;
  const change =
    upper.classId === lower.classId
      ? `Move ${upper.name} into a superclass, and put ${padding} that and ${nameOf(lower)}`
      : `Put ${padding} ${nameOf(lower)} and its superclass`;
  return `${change}: the two are then ${distance} bytes apart.`;
}
