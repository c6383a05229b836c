import { execFileSync } from "node:child_process";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { GRADLE_CASES, MAVEN_CASES } from "./builds";
import { type Files, parent, pom, tag, workspace } from "./workspace";

const yard = (name: string) => `class ${name} { class Slot { int row; long since; } }`;
const SOURCES = { "p/src/main/java/Main.java": yard("Main"), "p/src/test/java/Check.java": yard("Check") };
const release = (version: number) => pom("g:a:1", tag("properties", tag("maven.compiler.release", String(version))));

/** A header of 12, an int and a long make 24. With `this$0` it is 28, which is rounded up. */
const sizeFor = (target: number) => (target < 18 ? 32 : 24);

async function slotSizes(files: Files, jvm: "17" | "25") {
  // The workspace's top holds the home folder, so it is never taken for a parent project.
  const nested = Object.entries({ ...SOURCES, ...files }).map(([name, content]) => [`top/${name}`, content]);
  const { classes } = await workspace(Object.fromEntries(nested)).analyze(["top/p"], { jvm });
  return ["Main$Slot", "Check$Slot"].map((name) => classes.find((each) => each.name === name)?.layout?.size);
}

describe.each([
  ["Maven", MAVEN_CASES],
  ["Gradle", GRADLE_CASES],
])("the target of a %s build", (_, cases) => {
  test.each(cases)("follows %s", async (_, files, ...targets) => {
    for (const jvm of ["17", "25"] as const)
      expect(await slotSizes(files, jvm)).toEqual(targets.map((target) => sizeFor(target ?? Number(jvm))));
  });
});

test.each<[string, Files]>([
  ["there is no build file", {}],
  ["the parent is missing", { "p/pom.xml": pom("g:a:1", parent("g:gone:1")) }],
  ["it is computed", { "p/pom.xml": pom("g:a:1", tag("properties", tag("maven.compiler.release", "${unknown}"))) }],
])("the target is the JVM's version if %s", async (_, files) => {
  expect([await slotSizes(files, "17"), await slotSizes(files, "25")]).toEqual([
    [32, 32],
    [24, 24],
  ]);
});

test("an inner class of another module has that module's target", async () => {
  const { analyze } = workspace({
    "p/pom.xml": pom("g:p:1", tag("modules", tag("module", "old"), tag("module", "new"))),
    "p/old/pom.xml": release(17),
    "p/old/src/main/java/Main.java": yard("Main"),
    "p/new/pom.xml": release(21),
    "p/new/src/main/java/Wide.java": "class Wide extends Main.Slot { long until; Wide(Main main) { main.super(); } }",
  });
  const { classes } = await analyze(["p/new"]);
  expect(classes[0].layout?.size).toBe(40);
});

const jdk = toolOrSkip("The comparison of hidden fields with javac", () => requireJdk(25));

test.skipIf(!jdk).each([17, 18])("the hidden fields for release %i are javac's", async (version) => {
  const source = `class Main {
    class Unused {}
    Object nest(int x) { return new Object() { Object inner = new Object() { int get() { return x; } }; }; }
  }`;
  const { at, analyze } = workspace({ "p/pom.xml": release(version), "p/src/main/java/Main.java": source });
  execFileSync(jdk!.javac, ["--release", String(version), "-d", at("out"), at("p/src/main/java/Main.java")]);
  const { classes } = await analyze(["p"]);
  const javap = path.join(path.dirname(jdk!.javac), "javap");
  const listing = execFileSync(javap, ["-p", ...classes.map(({ name }) => at(`out/${name}.class`))], {
    encoding: "utf8",
  });
  const hiddenIn = (text: string) => (text.match(/\b(this|val)\$\w+/g) ?? []).sort();
  expect(classes).toHaveLength(4);
  expect(classes.map(({ fields }) => hiddenIn(fields.map(({ name }) => name).join()))).toEqual(
    listing.split("Compiled from").slice(1).map(hiddenIn),
  );
});
