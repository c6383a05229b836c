/** The fields that HotSpot adds to a few classes as it loads them. */
import type { Release } from "../protocol/jvm";
import type { ClassShape, ShapeField } from "../protocol/shape";

const OBJECT = "java.lang.Object";

/** A native pointer is a `long`. With no releases, it is in all. */
type Injected = [name: string, type: string, ...releases: Release[]];

const INJECTED = new Map<string, Injected[]>(
  Object.entries({
    "java.lang.Class": [
      ["klass", "long"],
      ["array_klass", "long"],
      ["oop_size", "int"],
      ["static_oop_field_count", "int"],
      ["protection_domain", OBJECT, 17, 21],
      ["signers_name", OBJECT, 17, 21],
      ["source_file", OBJECT],
      ["<init_lock>", OBJECT, 21, 25],
    ],
    "java.lang.ClassLoader": [["loader_data", "long"]],
    "java.lang.InternalError": [["during_unsafe_access", "boolean"]],
    "java.lang.Module": [["module_entry", "long"]],
    "java.lang.StackFrameInfo": [["version", "short"]],
    "java.lang.String": [["flags", "byte"]],
    "java.lang.Thread": [
      ["jvmti_thread_state", "long", 21, 25],
      ["jvmti_VTMS_transition_disable_count", "int", 21, 25],
      ["jvmti_is_in_VTMS_transition", "boolean", 21, 25],
      ["jfr_epoch", "short", 21, 25],
    ],
    "java.lang.VirtualThread": [["objectWaiter", "long", 25]],
    "java.lang.invoke.CallSite": [
      ["vmdependencies", "long", 21, 25],
      ["last_cleanup", "long", 21, 25],
    ],
    "java.lang.invoke.MemberName": [["vmindex", "long"]],
    "java.lang.invoke.MethodHandleNatives$CallSiteContext": [
      ["vmdependencies", "long", 17],
      ["last_cleanup", "long", 17],
    ],
    "java.lang.invoke.ResolvedMethodName": [
      ["vmholder", OBJECT, 17, 21],
      ["vmtarget", "long"],
    ],
    "jdk.internal.vm.StackChunk": [
      ["cont", "jdk.internal.vm.Continuation"],
      ["flags", "byte"],
      ["pc", "long"],
      ["maxThawingSize", "int"],
      ["lockStackSize", "byte", 25],
    ],
  }),
);

export const EVENT_ROOT = "jdk.internal.event.Event";
/** Flight Recorder adds these to each concrete event class, even while it is off. */
const EVENT_FIELDS: Injected[] = [
  ["startTime", "long"],
  ["duration", "long"],
];

export function injectedFields(
  { name, isAbstract, fields }: ClassShape,
  isEvent: boolean,
  release: Release,
): ShapeField[] {
  const injected = isEvent && !isAbstract ? EVENT_FIELDS : (INJECTED.get(name) ?? []);
  return injected
    .filter(([, , ...releases]) => releases.length === 0 || releases.includes(release))
    .filter(([name]) => !fields.some((field) => field.name === name))
    .map(([name, type]) => ({ name, type, isHidden: true }));
}
