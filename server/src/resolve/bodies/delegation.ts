/** The bodies of the methods that Lombok's `@Delegate` adds: each passes its arguments on. */
import { call, evaluate, method, nameAt, ownField, returning, self, variable } from "../../symbols/build-ast";
import type { ClassNode, MethodNode } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { writtenName } from "../../syntax/type-ref";
import type { ClassSymbol } from "../types/class-symbol";
import { delegatedMethods } from "../types/delegates";

export function delegatingMethods(node: ClassNode, symbol: ClassSymbol): MethodNode[] {
  return delegatedMethods(symbol).map(({ delegate, declaration }) => {
    const { name, typeParameters, result } = declaration;
    const holder = node.members.find((each) => each.kind === delegate.kind && each.name.text === delegate.name);
    const at = holder && "name" in holder ? holder.name : node.name;
    const parameters = declaration.parameters.map((type, index) => ({ name: nameAt(`arg${index}`, at), type }));
    const receiver = delegate.kind === "field" ? ownField(nameAt(delegate.name, at)) : call(self(at), delegate.name);
    const passed = call(receiver, name, ...parameters.map((parameter) => variable(parameter.name)));
    const body = writtenName(result) === "void" ? evaluate(passed) : returning(passed);
    return method(node, name, { flags: Flag.public, typeParameters, parameters, result }, [body]);
  });
}
