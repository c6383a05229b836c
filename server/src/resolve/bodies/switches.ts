/** Resolves switch statements and expressions. */
import type { Case, Switch as SwitchNode } from "../../syntax/ast";
import { assign, effects, evaluate, sequence, type Step, type Switch, type SwitchCase } from "../resolved";
import type { Type } from "../types/types";
import { resolveCondition, resolvePattern } from "./conditions";
import { localValue, withVariables, type Env, type ResultSink, type Typed } from "./context";
import { resolveExpression, unify } from "./expressions";
import { resolveStatements } from "./statements";

export function resolveSwitchStatement(node: SwitchNode, env: Env): Step {
  return evaluate(resolveSwitch(node, env, false));
}

export function resolveSwitchExpression(node: SwitchNode, env: Env, target: Type | undefined): Typed {
  const yields: ResultSink = { target, types: [] };
  const value = resolveSwitch(node, { ...env, yields }, true);
  return { value, type: unify(yields.types, env.scope.origin) };
}

function resolveSwitch(node: SwitchNode, outer: Env, isExpression: boolean): Switch {
  const selector = resolveExpression(node.selector, outer);
  const subject = localValue({ isParameter: false });
  const cases: SwitchCase[] = [];
  // A local that one old-style case declares is in scope in the cases after it.
  let env = outer;
  let stacked: Case[] = [];
  for (const each of node.cases) {
    stacked.push(each);
    if (each.body.length === 0 && !each.guard && each !== node.cases.at(-1)) continue;
    const patterns = each.patterns.map((pattern) => resolvePattern(pattern, subject, selector.type, env));
    const matched = withVariables(
      env,
      patterns.flatMap(({ variables }) => variables),
    );
    const guard = each.guard && resolveCondition(each.guard, matched);
    const isPlainExpression = each.arrow && !isExpression && each.body[0]?.kind === "yield";
    const body = resolveStatements(
      isPlainExpression
        ? each.body.map((statement) => (statement.kind === "yield" ? { ...statement, kind: "expression" } : statement))
        : each.body,
      withVariables(matched, guard?.whenTrue ?? []),
    );
    if (!each.arrow && patterns.length === 0) env = body.env;
    cases.push({
      labels: stacked,
      isDefault: stacked.some(({ isDefault }) => isDefault),
      onMatch: patterns.length > 0 ? effects(...patterns.map(({ onMatch }) => onMatch)) : undefined,
      guard: guard?.condition,
      body: sequence(body.steps),
      fallsThrough: !each.arrow,
    });
    stacked = [];
  }
  // JLS 14.11.2: a statement with a pattern or with `case null` must be exhaustive too.
  const exhaustive =
    isExpression ||
    node.cases.some(
      ({ isDefault, patterns, constants }) =>
        isDefault ||
        patterns.length > 0 ||
        constants.some((constant) => constant.kind === "literal" && constant.type === "null"),
    );
  return {
    kind: "switch",
    selector: assign(subject, selector.value),
    at: node.selector,
    cases,
    isExpression,
    exhaustive,
  };
}
