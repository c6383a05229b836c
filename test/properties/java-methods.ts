/** Random method bodies, valid but for unreachable statements. */
import fc from "fast-check";

const access = fc.constantFrom("a", "b", "next.a", "next.next.b", "n.a", "call(a)", "null");
const hint = fc.constantFrom("", "", "", "/* oopredict: likely */", "/* oopredict: 0 */", "/* oopredict: 1 */");
const loopHint = fc.oneof(hint, fc.constantFrom("/* oopredict: trips 3 */", "/* oopredict: trips 0 */"));

/** A template whose holes are filled at random. */
function java(pieces: TemplateStringsArray, ...holes: fc.Arbitrary<string>[]): fc.Arbitrary<string> {
  return fc.tuple(...holes).map((filled) => String.raw({ raw: pieces }, ...filled));
}

function condition(depth: number): fc.Arbitrary<string> {
  const simple = fc.oneof(fc.constantFrom("p", "true", "false", "count > 0"), java`${access} != null`);
  if (depth === 0) return simple;
  const inner = condition(depth - 1);
  return fc.oneof(simple, java`(${inner} && ${inner})`, java`!(${inner} || ${inner})`, java`(${inner} ? ${inner} : p)`);
}

const test = condition(2);

/** `jumps` are the ones that the enclosing statements allow. */
function statement(depth: number, jumps: string[]): fc.Arbitrary<string> {
  const simple = fc.oneof(
    java`b = ${access};`,
    java`next.a = ${test} ? ${access} : ${access};`,
    java`assert ${test} : ${access};`,
    fc.constantFrom("count++;", "n = n.next;", "call(null);", ";"),
    fc.constantFrom(...jumps),
  );
  if (depth === 0) return simple;
  const block = (...more: string[]): fc.Arbitrary<string> =>
    fc.array(statement(depth - 1, [...jumps, ...more]), { maxLength: 3 }).map((lines) => `{\n${lines.join("\n")}\n}`);
  const label = `l${depth}`;
  const [plain, inSwitch] = [block(), block("break;")];
  const inLoop = block("break;", "continue;", `break ${label};`, `continue ${label};`);
  const loop = fc.oneof(
    java`while (${test}) ${inLoop}`,
    java`do ${inLoop} while (${test});`,
    java`for (n = next; ${test}; n = n.next) ${inLoop}`,
    java`for (;;) ${inLoop}`,
  );
  return fc.oneof(
    simple,
    java`${hint} if (${test}) ${plain}`,
    java`if (${test}) ${plain} else ${plain}`,
    java`${loopHint} ${fc.constant(label)}: ${loop}`,
    java`switch (count) {\n${hint} case 0: ${inSwitch}\ndefault: ${inSwitch}\n${hint} case 1: ${inSwitch} }`,
    java`switch (a) { case String _ when ${test} -> ${inSwitch} default -> ${inSwitch} }`,
    java`try ${plain} catch (RuntimeException _) ${plain}`,
    java`try (var _ = resource) ${plain} catch (Error _) ${plain} finally ${plain}`,
    java`try ${plain} finally ${plain}`,
  );
}

const statements = fc.array(statement(3, ["return;", "throw new IllegalStateException();"]), { maxLength: 3 });

/** A class whose method `m` is random. */
export const javaClass: fc.Arbitrary<string> = statements.map(
  (lines) => `class T { Object a, b; T next; int count; AutoCloseable resource;
static Object call(Object o) { return o; }
void m(boolean p, T n) throws Exception {\n${lines.join("\n")}\n} }`,
);

/** Fixed, so that a failure repeats. Set `FC_SEED` and `FC_SCALE` to search further. */
export function runs(count: number): { seed: number; numRuns: number } {
  return { seed: Number(process.env.FC_SEED ?? 1), numRuns: count * Number(process.env.FC_SCALE ?? 1) };
}
