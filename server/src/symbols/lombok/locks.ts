/** `@Synchronized` and `@Locked`: each wraps its method's body, and declares a lock unless it names one. */
import type { Block, Expression, FieldNode, Member, Name, Statement } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import type { TypeRef } from "../../syntax/type-ref";
import {
  block,
  call,
  construct,
  evaluate,
  field,
  nameAt,
  OBJECT,
  ownField,
  qualifiedType,
  select,
  synchronizedOn,
  variable,
} from "../build-ast";
import { option } from "./annotations";
import { fieldsOf, libraryObject, type Target } from "./target";

const LOCKS = "java.util.concurrent.locks";

interface LockKind {
  annotation: string;
  type: TypeRef;
  create: (at: Name) => Expression;
  guard: (lock: Expression, body: Block) => Statement[];
}

function explicitLock(annotation: string, type: string, view?: string): LockKind {
  return {
    annotation,
    type: { kind: "binary", name: `${LOCKS}.${type}` },
    create: (at) => construct(qualifiedType(`${LOCKS}.Reentrant${type}`), [], at),
    guard(holder, body) {
      const lock = view ? call(holder, view) : holder;
      const release = block([evaluate(call(lock, "unlock"))], lock);
      const { start, end } = body;
      return [
        evaluate(call(lock, "lock")),
        { kind: "try", resources: [], body, catches: [], finally: release, start, end },
      ];
    },
  };
}

const KINDS: LockKind[] = [
  {
    annotation: "Synchronized",
    type: OBJECT,
    create: libraryObject,
    guard: (lock, body) => [synchronizedOn(lock, [body])],
  },
  explicitLock("Locked", "Lock"),
  explicitLock("Locked.Read", "ReadWriteLock", "readLock"),
  explicitLock("Locked.Write", "ReadWriteLock", "writeLock"),
];

export function addLocks({ node, find }: Target): void {
  const fields = new Map(fieldsOf(node).map((each) => [each.name.text, each]));
  const added: FieldNode[] = [];
  const guarded = (member: Member, kind: LockKind): Member => {
    const annotation = find(member, kind.annotation);
    if (!annotation || member.kind !== "method") return member;
    const [given, staticFlag] = [option(annotation, "value"), member.flags & Flag.static];
    const name = nameAt(given || (staticFlag ? "$LOCK" : "$lock"), member.name);
    if (!given && !fields.has(name.text)) {
      const declaration = field(name, kind.type, Flag.private | Flag.final | staticFlag);
      fields.set(name.text, declaration);
      added.push({ ...declaration, hasInitializer: true, initializer: kind.create(name) });
    }
    const isStatic = (fields.get(name.text)?.flags ?? staticFlag) & Flag.static;
    const lock = isStatic ? select(variable(nameAt(node.name.text, name)), name) : ownField(name);
    return { ...member, body: member.body && block(kind.guard(lock, member.body), member.body) };
  };
  const members = node.members.map((member) => KINDS.reduce(guarded, member));
  // They are initialised before the written fields.
  node.members = [...added, ...members];
}
