/** Which objects a call changes, as far as the JDK's habits of naming tell. */
import { plainName } from "./classes";

/** These are made to be changed while threads share them. */
export const MEANT_TO_CHANGE =
  /^java\.(util\.(concurrent\.|(Vector|Stack|Hashtable|Timer)\b)|lang\.(Thread|StringBuffer)\b)/;
export const CHANGES =
  /^(set|add|put|offer|push|append|insert|load|init|configure|register|enable|disable|merge|compute|sort)(?![a-z])/;
export const CHANGES_NOTHING =
  /^(get|is|has|to|contains|size|length|equals|hashCode|iterator|stream|forEach|values|keySet|entrySet|start|wait|notify)(?![a-z])/;
/** Methods that may write into an argument, such as a buffer. */
export const MAY_FILL = /^(read|next)/;
/** The JDK's static methods that fill one of their arguments, each with its index. */
const FILLERS = new Map([
  ["java.lang.System.arraycopy", 2],
  ...["fill", "setAll", "sort"].map((name) => [`java.util.Arrays.${name}`, 0] as const),
  ...["addAll", "sort", "shuffle", "reverse"].map((name) => [`java.util.Collections.${name}`, 0] as const),
]);

export function filledArgument(classId: string, name: string): number | undefined {
  return FILLERS.get(`${plainName(classId)}.${name}`);
}
