import { describe, expect, test } from "vitest";
import { replay, stepNumbering } from "../../server/src/verify/replay";
import { chain, field, FIELDS, trace } from "./builders";

const run = (model, ...traces) => replay(model, traces, stepNumbering(FIELDS));

describe("replay", () => {
  const straight = chain({ 1: 1 }, ["a b", { exit: 1 }]);

  test("each access and the exit is a step", () => {
    expect(run(straight, trace("a b"))).toEqual({ accesses: 2, taken: 2, ended: 1, terminated: 1, guessed: 3 });
  });

  test("an access that the chain can't take is a miss, and the position stays", () => {
    expect(run(straight, trace("b a c b d"))).toEqual({ accesses: 5, taken: 2, ended: 1, terminated: 1, guessed: 3 });
  });

  test("a call that ends inside a state does not terminate", () => {
    expect(run(straight, trace("a", "throw"))).toEqual({ accesses: 1, taken: 1, ended: 1, terminated: 0, guessed: 1 });
  });

  test("it passes over what happens inside the JDK, loops too", () => {
    const looking = chain({ 1: 1 }, ["a c", { 2: 1 }], ["d", { 2: 0.9, 3: 0.1 }], ["e b", { exit: 1 }]);
    looking.states[1].accesses[1].library = looking.states[2].accesses[0].library = true;
    looking.states[3].accesses[0].handled = true;
    expect(run(looking, trace("a b"))).toEqual({ accesses: 2, taken: 2, ended: 1, terminated: 1, guessed: 3 });
  });

  test("a cut trace has no exit step", () => {
    expect(run(straight, trace("a b", "cut"))).toEqual({ accesses: 2, taken: 2, ended: 0, terminated: 0, guessed: 2 });
  });

  test("a write is not a read, and another class's field is not this one's", () => {
    expect(run(straight, trace("a="))).toMatchObject({ taken: 0 });
    expect(replay(straight, [trace("a")], stepNumbering([field("a", { class: "U" })]))).toMatchObject({ taken: 0 });
  });

  test("a loop is guessed to go on, so only its end is missed", () => {
    const loop = chain({ 1: 1 }, ["a", { 1: 0.9, exit: 0.1 }]);
    expect(run(loop, trace("a a a"))).toMatchObject({ taken: 3, terminated: 1, guessed: 3 });
  });

  test("a tie among three steps scores a third, whatever the rounding", () => {
    const fork = chain({ 1: 1 / 3, 2: 1 - 2 / 3, exit: 1 / 3 }, ["a", { exit: 1 }], ["b", { exit: 1 }]);
    expect(run(fork, trace("")).guessed).toBeCloseTo(1 / 3);
    expect(run(fork, trace("b")).guessed).toBeCloseTo(1 + 1 / 3);
  });

  test("successors with the same access add up", () => {
    const fork = chain({ 1: 0.3, 2: 0.3, 3: 0.4 }, ["a", { exit: 1 }], ["a", { exit: 1 }], ["b", { exit: 1 }]);
    expect(run(fork, trace("a")).guessed).toBe(2);
    expect(run(fork, trace("b")).guessed).toBe(1);
  });

  test("positions keep their odds until a step tells them apart", () => {
    // After a: b has 0.6 × 0.6 = 0.36, and c has 0.6 × 0.4 + 0.4 = 0.64. After a c: d has 0.4 against 0.24.
    const model = chain(
      { 1: 0.6, 2: 0.4 },
      ["a", { 3: 0.6, 4: 0.4 }],
      ["a c d", { exit: 1 }],
      ["b", { exit: 1 }],
      ["c", { exit: 1 }],
    );
    expect(run(model, trace("a c d"))).toMatchObject({ guessed: 4, terminated: 1 });
    expect(run(model, trace("a c"))).toMatchObject({ guessed: 2, terminated: 1 });
    expect(run(model, trace("a b"))).toMatchObject({ guessed: 2, terminated: 1 });
  });

  test("a position stays possible however unlikely it gets", () => {
    const model = chain({ 1: 0.5, 2: 0.5 }, ["a", { 1: 1 }], ["a", { 2: 0.001, 3: 0.999 }], ["b", { exit: 1 }]);
    expect(run(model, trace(`${"a ".repeat(500)}b`))).toMatchObject({ taken: 501, terminated: 1 });
  });

  test("empty states are passed through, in a cycle too", () => {
    // State 1 leaves for a with 0.3 / 0.5 = 0.6.
    const model = chain({ 1: 1 }, ["", { 1: 0.5, 2: 0.3, exit: 0.2 }], ["a", { 3: 1 }], ["", { 3: 1 }]);
    expect(run(model, trace("a"), trace(""))).toEqual({ accesses: 1, taken: 1, ended: 2, terminated: 1, guessed: 1 });
  });
});
