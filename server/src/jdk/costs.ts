/** What the JDK's small methods cost. Each pattern is of a class and a method's name. */
import { plainName } from "./classes";

/** These touch no object but their receiver. */
const SELF_CONTAINED = [
  /^java\.lang\.(Object|Record|Enum|Number) (<init>|getClass)$/,
  /^java\.lang\.(Strict)?Math (?!random)/,
  /^java\.lang\.(Integer|Long|Float|Double) (bitCount|compare|compareUnsigned|hashCode|is\w+|\w+Bits\w*|numberOf\w+|rotate\w+|\w+OneBit|signum)$/,
  /^java\.lang\.System (nanoTime|currentTimeMillis)$/,
  /^java\.util\.Objects (requireNonNull|isNull|nonNull|check\w+)$/,
];

const ACQUIRING = [
  /^java\.util\.concurrent\.atomic\.Atomic\w+ (get|getAcquire)$/,
  /^(java\.lang\.invoke\.VarHandle|(sun|jdk\.internal)\.misc\.Unsafe) get[A-Z]?[a-z]*(Volatile|Acquire)$/,
];
const CHEAP = [
  /^java\.lang\.Math (min|max|abs|floorMod|\w+Exact)$/,
  /^java\.lang\.(Integer|Long) (bitCount|compare\w*|numberOf\w+|rotate\w+|\w+Value)$/,
  /^java\.lang\.String (charAt|length)$/,
  /^java\.util\.((Array)?List (get|size)|Objects (requireNonNull|checkIndex))$/,
  /^java\.util\.concurrent\.atomic\.Atomic\w+ (length|getPlain|lazySet|setRelease)$/,
];

function isListed(patterns: RegExp[], owner: string, name: string): boolean {
  return patterns.some((pattern) => pattern.test(`${owner} ${name}`));
}

export const isSelfContained = (owner: string, name: string): boolean => isListed(SELF_CONTAINED, owner, name);
export const isAcquiringRead = (classId: string, name: string): boolean =>
  isListed(ACQUIRING, plainName(classId), name);
/** About as cheap as a load. */
export const isCheap = (classId: string, name: string): boolean => isListed(CHEAP, plainName(classId), name);
