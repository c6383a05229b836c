/** Kinds of JDK class, by binary name. */

/** The JDK's own classes, where they are among the sources, have a file's tag after their names. */
export function plainName(classId: string): string {
  return classId.replace(/@.*/, "");
}

export const JDK = /^javax?\./;
/** The JDK's types behind which any code may stand. */
export const RUNS_ANYTHING = /^java\.(lang\.(Runnable|AutoCloseable|reflect\.|invoke\.)|util\.function\.)/;
export const INPUT_OUTPUT = /^java\.(io|net|sql|nio\.(channels|file)|util\.logging)\./;
/** What holds or is one of these is as scarce as threads, locks and open files are. */
export const RESOURCE =
  /^java\.(lang\.(Thread|AutoCloseable)\b|io\.\w*(Stream|Reader|Writer|File)\b|net\.\w*Socket\b|nio\.channels\.|util\.concurrent\.(locks\.|\w*(Executor|Queue|Deque|Map|Latch|Semaphore)))/;
/** Each with its primitive type. */
export const BOXED_NUMBERS = new Map([
  ["java.lang.Byte", "byte"],
  ["java.lang.Short", "short"],
  ["java.lang.Character", "char"],
  ["java.lang.Integer", "int"],
  ["java.lang.Long", "long"],
  ["java.lang.Float", "float"],
  ["java.lang.Double", "double"],
]);
export const BOXES = new Map([...BOXED_NUMBERS, ["java.lang.Boolean", "boolean"]]);
/** Boxing one of these allocates nothing. */
export const ALWAYS_CACHED = ["java.lang.Boolean", "java.lang.Byte"];
/** Their constructors hand `this` to no other code. `undefined` is `Object`. */
export const INERT_SUPERCLASSES = [undefined, "java.lang.Record", "java.lang.Enum"];
export const DESERIALIZER = /^java\.io\.ObjectInput/;

/** The fields of these can be read safely through a race, or they order their own accesses. */
const SAFE_TO_RACE =
  /^java\.(lang\.(String|Boolean|Byte|Character|Short|Integer|Long|Float|Double|Object|Class)|math\..*|time\..*|util\.(concurrent\..*|Optional|UUID|Locale|regex\.Pattern))$/;

export function isUnsafeToRace(classId: string): boolean {
  return classId.startsWith("java.") && !SAFE_TO_RACE.test(classId);
}
