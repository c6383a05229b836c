/** Makes an inner class static. The rule has shown that none of its code uses the outer instance. */
import type { StaticClass } from "../advice/rule";
import type { Fix, Location } from "../protocol/findings";
import type { New } from "../syntax/ast";
import { Flag } from "../syntax/flags";
import { tokenize } from "../syntax/tokenize";
import { classesAt, isStaticClass, placeText } from "./field-code";
import { Blocked, type Sources } from "./sources";
import { nodesAt } from "./tree";
import { textOf, Writer } from "./writer";

export function staticClass(sources: Sources, declaration: Location, { creations }: StaticClass): Fix {
  const home = sources.sound(declaration.file);
  const classes = classesAt(home, home.lines.offset(declaration));
  const [outer, own] = classes.slice(-2);
  const name = own?.name.text;
  if (!own || !outer.members.includes(own))
    throw new Blocked("It is declared in a method, and must first become a member");
  if (!isStaticClass(classes.slice(0, -1))) throw new Blocked(`${outer.name.text} is an inner class itself`);
  if (outer.typeParameters.length > 0)
    throw new Blocked(`It may need the type parameters of ${outer.name.text} as its own`);
  if (own.flags & (Flag.public | Flag.protected))
    throw new Blocked(`Code outside these sources may create or extend ${name}`);
  if (!(own.flags & Flag.private)) sources.requireUnusedElsewhere(home, name);
  for (const at of creations) {
    const source = sources.sound(at.file);
    const node = nodesAt(source.unit, source.lines.offset(at)).findLast((each): each is New => each.kind === "new");
    if (node?.outer) throw new Blocked(`The code at ${placeText({ source, node })} names its outer instance`);
  }
  const { tokens } = tokenize(textOf(home, { start: own.start, end: own.name.start }));
  const keyword = tokens.find(({ kind }) => kind === "final") ?? tokens.findLast(({ kind }) => kind === "class")!;
  const writer = new Writer(home);
  writer.insert(home, own.start + keyword.start, "static ");
  return writer.fix(`Make ${name} static`);
}
