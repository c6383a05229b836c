/** `@Value`, `@FieldDefaults` and `@UtilityClass` change modifiers, which decide what is a constant or an access. */
import { Flag } from "../../syntax/flags";
import { accessLevel, isOn } from "./annotations";
import { isOrdinaryField, type Target } from "./target";

const ANY_ACCESS = Flag.public | Flag.protected | Flag.private;

export function applyModifiers({ node, find, config }: Target): void {
  const [value, defaults, utility] = ["Value", "FieldDefaults", "UtilityClass"].map((name) => find(node, name));
  const isValue = value !== undefined && !defaults;
  const makeFinal = isValue || isOn(defaults, "makeFinal", config["fieldDefaults.defaultFinal"]);
  const level =
    accessLevel(defaults, "level", isValue || config["fieldDefaults.defaultPrivate"] ? "PRIVATE" : "NONE") ?? 0;
  if (utility || (value && !find(node, "NonFinal"))) node.flags |= Flag.final;
  if (utility) node.flags |= Flag.static;
  node.members = node.members.map((member) => {
    if (utility && member.kind !== "initializer") return { ...member, flags: member.flags | Flag.static };
    if (member.kind !== "field" || member.generated || !isOrdinaryField(member)) return member;
    let { flags } = member;
    if (makeFinal && !find(member, "NonFinal")) flags |= Flag.final;
    if (!(flags & ANY_ACCESS) && !find(member, "PackagePrivate")) flags |= level;
    return { ...member, flags };
  });
}
