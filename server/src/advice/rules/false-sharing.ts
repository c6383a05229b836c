/** Two fields or cells that are likely to share a cache line, where one is written often while another thread uses the other. */
import { group } from "d3-array";
import { INHERITED_FIELDS } from "../../jdk/inherited-fields";
import { plainName } from "../../jdk/classes";
import { ATOMICS } from "../../jdk/atomics";
import { allocationOf } from "../../layout/allocation";
import type { CellContention } from "../../concurrency/cells";
import { emptyLayout, layOut, type PlacedField, sizeOfType } from "../../layout/lay-out";
import { chanceOfSharing, type Parting, partingOf, TRANSFER_COST } from "../../layout/lines";
import type { Contention } from "../../concurrency/contention";
import { threadOf, whoMakes } from "../../concurrency/thread-accesses";
import type { Use, Variable } from "../../concurrency/trace";
import { jvmLabel, type JvmSettings } from "../../protocol/jvm";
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
    const onFields = context.threads.contentions.toSorted(isWriteFirst).flatMap((contention) => {
      const { used } = contention;
      if (reported.has(ownOf(context, contention).key)) return [];
      const advice = adviceOn(context, contention);
      if (!advice) return [];
      // A field of the JDK's stands in many classes.
      reported.add(ownOf(context, contention).key);
      if (used.isWrite && context.declarationOf(used.variable)) reported.add(used.variable.key);
      return advice;
    });
    const onCells = context.threads.cellContentions.flatMap((contention) => adviceOnCells(context, contention) ?? []);
    const byPlace = group(onCells, ({ file, line, column }) => `${file} ${line} ${column}`);
    return [...onFields, ...[...byPlace.values()].map(([first]) => first)];
  },
};

/** The field that gets the finding: the written one, unless that is the JDK's. */
function ownOf(context: RuleContext, { written, used }: Contention): Variable {
  return (context.declarationOf(written.variable) ? written : used).variable;
}

function adviceOn(context: RuleContext, contention: Contention): Advice | undefined {
  const { classId, written, used, evidence } = contention;
  const layout = context.layouts.of(classId);
  const owner = context.classes.get(ownOf(context, contention).classId);
  const span = context.declarationOf(ownOf(context, contention))?.nameSpan;
  // Padding that fails is another rule's business.
  if (!("fields" in layout) || !owner || !span || paddingIn(context, layout).size > 0) return undefined;
  const [a, b] = [written, used].map(({ variable }) =>
    layout.fields.find((field) => field.classId === variable.classId && field.name === variable.name),
  );
  const isKnown = (field: PlacedField): boolean =>
    !!context.declarationOf(field) || INHERITED_FIELDS.has(field.classId);
  if (!a || !b || !isKnown(a) || !isKnown(b)) return undefined;
  const chance = chanceOfSharing(a.offset, b.offset, layout.jvm);
  // A recording doesn't see the JDK's own accesses.
  const [ownsA, ownsB] = [a, b].map((field) => context.classes.has(field.classId));
  const crossings = ownsA && ownsB ? context.observed?.crossings(a, b) : undefined;
  const isDismissed = crossings === undefined ? ownsA && isSeldomWritten(context, written) : crossings < MIN_CROSSINGS;
  if (chance < MIN_CHANCE || isDismissed) return undefined;
  const nameOf = ({ classId: id, class: declarer, name }: PlacedField): string =>
    context.classes.has(id) ? name : `${shortClassName(declarer)}.${name}`;

  const verb = used.isWrite ? "writes" : evidence === "spin" ? "uses" : "reads";
  const does = evidence === "spin" ? "spins on and writes" : "writes";
  const seen = crossings === undefined ? "" : ` The recording confirms it, with ${counted(crossings, "crossing")}.`;
  const accessBy = (use: Use, action: string): Advice["evidence"][number] =>
    evidenceAt({ method: use.method, event: use }, `${whoMakes(use)} ${action} ${use.variable.name}`);
  return {
    ...locate(owner.file, span),
    class: owner.name,
    message:
      `${nameOf(a)} (offset ${a.offset}) and ${nameOf(b)} (offset ${b.offset}) share a cache line in ${percent(chance)} of ` +
      `objects on ${jvmLabel(layout.jvm)}. ${whoMakes(written, true)} ${does} ${a.name} while ${whoMakes(used)} ` +
      `${verb} ${b.name}.${seen} ${remedyText(partingOf(layout, a, b))}`,
    evidence: [
      accessBy(written, does),
      accessBy(used, verb),
      ...evidenceOnField(context, b, `is at offset ${b.offset}`),
    ],
    benefit: TRANSFER_COST * chance * Math.min(1, context.shareOf(Math.max(1, heatOf(context.usesOf(ownsA ? a : b))))),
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

/** How far apart neighbours lie. */
function bytesOf(
  { world, layouts }: RuleContext,
  cells: CellContention["cells"],
  jvm: JvmSettings,
): number | undefined {
  if ("type" in cells) return sizeOfType(cells.type, jvm);
  const { classId: id } = cells;
  const type = ATOMICS.get(id);
  if (type) return layOut({ id, name: id, fields: [{ name: "value", type }] }, emptyLayout(jvm), jvm).size;
  const layout = layouts.of(id);
  // What a constructor creates may have any size.
  return "size" in layout && !cells.creation.parts && !allocationOf(world.program, layouts, id)
    ? layout.size
    : undefined;
}

function adviceOnCells(context: RuleContext, { write, other, stride, cells }: CellContention): Advice | undefined {
  const { method, object } = write;
  const jvm = context.layouts.jvmOf(method.classId);
  const bytes = bytesOf(context, cells, jvm);
  const chance = bytes === undefined ? 0 : 1 - (bytes * stride) / jvm.cacheLine;
  if (bytes === undefined || chance < MIN_CHANCE || method.profile?.status === "unseen") return undefined;

  const array = object.field?.name ?? object.variableName ?? "one array";
  const what = "type" in cells ? `element of ${array}` : `${shortClassName(plainName(cells.classId))} in ${array}`;
  const who =
    other !== write
      ? `${whoMakes(write, true)} and ${whoMakes(other)} each write their own ${what}.`
      : threadOf(write)
        ? `Each of ${threadOf(write)} writes its own ${what}.`
        : `${whoMakes(write)} picks the ${what} that it writes by the thread's id.`;
  const remedy =
    "type" in cells
      ? `leave ${jvm.cacheLine / bytes} elements from one thread's index to the next`
      : `pad each object to ${jvm.cacheLine} bytes with a subclass of ${jvm.cacheLine - bytes} byte fields`;
  const isCounter = threadOf(write) === undefined;
  const events = [...method.events.keys()].filter((at) => method.events[at].line === write.line);
  const heat = Math.max(1, ...events.map((at) => context.heatAt(method, at)));
  return {
    ...locate(method.heading.file, write),
    class: method.heading.class,
    message:
      `${who} ${"type" in cells ? "They lie" : "The objects are created in a row, so they lie"} ${counted(bytes * stride, "byte")} ` +
      `apart, and two neighbours share a cache line in ${percent(chance)} of cases. ` +
      `${isCounter ? "Use a LongAdder" : "Work in a local and store it once, after the loop"}, or ${remedy}.`,
    evidence: [...new Set([write, other])].map((use) =>
      evidenceAt({ method: use.method, event: use }, `${whoMakes(use)} writes its ${what}`),
    ),
    benefit: TRANSFER_COST * chance * Math.min(1, context.shareOf(heat)),
  };
}
