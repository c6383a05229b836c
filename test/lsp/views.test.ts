import { expect, test } from "vitest";
import { AFFINITY_AT, CHAIN_AT } from "../../server/src/protocol/messages";
import { startClient } from "./client";

const NESTED = `class Outer {
  Outer next;
  Object copy = next;
  void run() {
    Runnable lambda = () -> next.run();
    class Local {
      Object seen = copy;
      Object get() { return seen; }
    }
    next = null;
  }
}
// the end`;

test("the chain is that of the innermost code at the cursor", async () => {
  const document = (await startClient()).open(NESTED);
  const methodAt = async (marked) => {
    const { method } = await document.view(CHAIN_AT, marked);
    return method && `${method.class}#${method.name}`;
  };
  expect(await methodAt("^next = null")).toBe("Outer#run");
  expect(await methodAt("^next.run")).toBe("Outer#lambda$run$0");
  expect(await methodAt("return ^seen")).toBe("Outer$1Local#get");
  expect(await methodAt("copy = ^next")).toBe("Outer#<init>");
  expect(await methodAt("seen = ^copy")).toBe("Outer$1Local#<init>");
  expect(await methodAt("Outer ^next")).toBeUndefined();
});

test("the affinity is that of the innermost class", async () => {
  const document = (await startClient()).open(NESTED);
  expect((await document.view(AFFINITY_AT, "^next = null")).report.name).toBe("Outer");
  expect((await document.view(AFFINITY_AT, "return ^seen")).report.name).toBe("Outer$1Local");
});

test("an empty view says why", async () => {
  const client = await startClient();
  const document = client.open(NESTED);
  expect((await document.view(CHAIN_AT, "the ^end")).empty).toMatch(/^Put the cursor in a method/);
  expect((await document.view(AFFINITY_AT, "the ^end")).empty).toMatch(/^Put the cursor in a class/);
  const broken = client.open("class A {\n  void run() { int = ; }\n}", "untitled:Untitled-2");
  expect((await broken.view(CHAIN_AT, "^int")).empty).toContain("The code at line 2 was not analysed");
});
