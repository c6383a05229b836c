/** What the comparison of single methods with javac can't show: calls, other files, and the forms of a config file. */
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../server/src/protocol/settings";
import { indexAll } from "../../server/tools/support/analyze";
import { type Files, workspace } from "../discovery/workspace";

const CRANE = `@lombok.Getter class Crane {
  @lombok.Getter static class Hook { private Object load; }
  private Hook hook;
  Object lift() { return hook().load(); }
}`;
const FLUENT = "lombok.accessors.fluent = true";

async function fieldsRead(files: Files, label: string) {
  const { methods } = await workspace(files).analyze(["p"]);
  const method = methods.find((each) => each.label === label)!;
  return method.states.flatMap(({ accesses }) => accesses.map(({ field }) => field));
}

test.each<[string, Files]>([
  ["above the input", { "lombok.config": FLUENT }],
  ["saved on Windows", { "p/lombok.config": `\ufeff# note\r\n\r\n\tlombok.accessors.fluent=true \r\n` }],
  ["with lines that are no settings", { "p/lombok.config": `nonsense\nconstructor = 1\n${FLUENT}` }],
  ["that imports from the home folder", { "p/lombok.config": "import ~/a.config", "home/a.config": FLUENT }],
  [
    "that imports from a jar",
    {
      "p/lombok.config": "import rules.jar",
      "p/rules.jar": zipSync({ "lombok.config": strToU8("import in/a.config"), "in/a.config": strToU8(FLUENT) }),
    },
  ],
])("a lombok.config %s counts", async (_, files) => {
  expect(await fieldsRead({ "p/src/Crane.java": CRANE, ...files }, "Crane.lift()")).toEqual(["hook", "load"]);
});

test("a class has the configuration of its own folder, whoever calls it", async () => {
  const files = {
    "p/a/lombok.config": FLUENT,
    "p/a/Hook.java": "package a; @lombok.Getter public class Hook { Object load; }",
    "p/b/User.java": "package b; class User { Object use(a.Hook hook) { return hook.load(); } }",
  };
  expect(await fieldsRead(files, "User.use(Hook)")).toEqual(["load"]);
});

test("callSuper makes toString read the superclass's fields", async () => {
  const files = {
    "p/lombok.config": "lombok.toString.callSuper = call",
    "p/T.java":
      "@lombok.ToString class Base { Object first; } @lombok.ToString class T extends Base { Object second; }",
  };
  expect(await fieldsRead(files, "T.toString()")).toEqual(["first", "second"]);
});

const DELEGATING = {
  "p/Shelf.java": "class Shelf { Object top; public Object peek() { return top; } }",
  "p/Store.java": "class Store { @lombok.experimental.Delegate Shelf shelf; }",
  "p/User.java": "class User { Object use(Store store) { return store.peek(); } }",
};

test("a call goes through a delegate", async () => {
  expect(await fieldsRead(DELEGATING, "User.use(Store)")).toEqual(["shelf", "top"]);
});

test("a caller is analysed again when the delegate's class changes", async () => {
  const { at, discover } = workspace(DELEGATING);
  const { analyses } = indexAll({ modules: (await discover(["p"])).project.modules, settings: DEFAULT_SETTINGS });
  expect(analyses.at(-1)?.consulted).toContain(at("p/Shelf.java"));
});

test("classes that delegate to each other end", async () => {
  const files = {
    "p/T.java": `import lombok.experimental.Delegate;
      class T { @Delegate U u; public void a() {} } class U { @Delegate T t; public void b() {} }`,
  };
  expect(await fieldsRead(files, "T.b()")).toEqual(["u"]);
});
