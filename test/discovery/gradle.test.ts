import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { each, type Files, inGradleCache, inMavenRepository, java, manages, needs, workspace } from "./workspace";

const cached = (...names: string[]) => each(inGradleCache, ...names);
const CACHE = cached("org.x:a:1.2", "org.x:a:1.10", "org.x:a:2.0", "org.x:b:1");

async function jarsOf(script: string, files: Files = {}) {
  const { discover } = workspace({ "p/build.gradle": script, ...java("p/src/A.java"), ...CACHE, ...files });
  const { module, problems } = await discover(["p"]);
  expect(problems).toEqual([]);
  return module("p").jars;
}

describe("a dependency", () => {
  test.each([
    `dependencies { implementation 'org.x:a:1.2' }`,
    `dependencies {\r\n  testImplementation("org.x:a:1.2") {\r\n    because("org.x:b:1")\r\n  }\r\n}`,
    `dependencies\n{\n  api(\n    "org.x:a:1.2"\n  )\n}`,
    `dependencies { compileOnly group: 'org.x',\n name: 'a', version: '1.2' }`,
    `dependencies { "api"(group = "org.x", name = "a", version = "1.2") }`,
    `def v = '1.2'\ndependencies { api group: 'org.x', name: 'a', version: v }`,
    `ext { v = '1.2' }; dependencies { api "org.x:a:$v" }`,
    `val v: String = "1.2"\ndependencies { api("org.x:a:\${v}") }`,
    `val v by extra("1.2")\ndependencies { api("org.x:a:$v") }`,
    `extra["v"] = "1.2"\ndependencies { api("org.x:a:\${property("v")}") }`,
    `ext.set('v', '1.2')\ndependencies { api "org.x:a:\${rootProject.ext.v}" }`,
    `ext.versions = [\n a: '1.2'\n]\next.deps = [x: "org.x:a:$versions.a"]\ndependencies { api deps.x }`,
    `url = 'https://x/*'\ndependencies { /* api 'org.x:b:1' */ api 'org.x:a:1.2' // api 'org.x:b:1'\n}`,
    `buildscript { dependencies { classpath 'org.x:b:1' } }\ndependencies { api 'org.x:a:1.2'; runtimeOnly 'org.x:b:1' }`,
  ])("is read from %j", async (script) => {
    expect(await jarsOf(script)).toEqual(["a-1.2"]);
  });

  test.each([
    ["org.x:a", "a-2.0"],
    ["org.x:a:1.+", "a-1.10"],
    ["org.x:a:[1.0,1.5[", "a-1.2"],
    ["org.x:a:latest.release", "a-2.0"],
    ["org.x:a:$unknown", "a-2.0"],
    ["org.x:a:1.2!!", "a-1.2"],
  ])("on %s finds %s", async (notation, jar) => {
    expect(await jarsOf(`dependencies { api "${notation}" }`)).toEqual([jar]);
  });

  test("takes its version from gradle.properties", async () => {
    const files = { "p/gradle.properties": "# aVersion=2.0\naVersion = 1.2\n" };
    expect(await jarsOf(`dependencies { api "org.x:a:$aVersion" }`, files)).toEqual(["a-1.2"]);
  });

  test("takes its version from a platform", async () => {
    const script = `dependencies { api platform("g:bom:1"); api "org.x:a" }`;
    expect(await jarsOf(script, inGradleCache("g:bom:1", manages("org.x:a:1.2")))).toEqual(["a-1.2"]);
  });

  test("takes its version from Spring Boot's plugin", async () => {
    const script = `plugins { id("org.springframework.boot") version "3.1" }\ndependencies { api("org.x:a") }`;
    const bom = inGradleCache("org.springframework.boot:spring-boot-dependencies:3.1", manages("org.x:a:1.2"));
    expect(await jarsOf(script, bom)).toEqual(["a-1.2"]);
  });

  test("falls back on the newest in the cache if its own version isn't there", async () => {
    expect(await jarsOf(`dependencies { api "org.x:a:1.0" }`)).toEqual(["a-2.0"]);
  });

  test("reaches a source folder that is not a project", async () => {
    const { discover } = workspace({
      "p/build.gradle": `dependencies { api "org.x:b:1" }`,
      ...java("p/extra/src/A.java"),
      ...CACHE,
    });
    expect((await discover(["p"])).module("p/extra").jars).toEqual(["b-1"]);
  });

  test("gets the highest version that anything asks for", async () => {
    const script = `dependencies { api "org.x:a:1.2", "g:c:1" }`;
    expect(await jarsOf(script, inGradleCache("g:c:1", needs("org.x:a:1.10")))).toEqual(["a-1.10", "c-1"]);
  });

  test("is found in Maven's repository or the project, or is absent", async () => {
    const script = `dependencies { api "g:m:1", "g:absent:1"; api files('x/one.jar'); api fileTree(dir: 'libs') }`;
    const files = { ...inMavenRepository("g:m:1"), "p/x/one.jar": "", "p/libs/two.jar": "" };
    expect(await jarsOf(script, files)).toEqual(["one", "two", "m-1"]);
  });

  test("is found under GRADLE_USER_HOME", async () => {
    const { discover, at } = workspace({
      "p/build.gradle": `dependencies { api "g:a:1" }`,
      "moved/caches/modules-2/files-2.1/g/a/1/0f/a-1.jar": "",
      ...java("p/src/A.java"),
    });
    vi.stubEnv("GRADLE_USER_HOME", at("moved"));
    expect((await discover(["p"])).module("p").jars).toEqual(["a-1"]);
  });
});

describe("a version catalog", () => {
  const catalog = `[versions]
    x-a = "1.2"
    [libraries]
    short = "org.x:a:1.2"
    by-ref = { module = "org.x:a", version.ref = "x-a" }
    in_parts = { group = "org.x", name = "a", version = { strictly = "[1,2)", prefer = "1.2" } }
    [bundles]
    all = ["by-ref"]`;

  test.each([
    "libs.short",
    "libs.by.ref",
    "libs.in.parts.get()",
    "libs.bundles.all",
    `libs.findLibrary("by-ref").get()`,
    `"org.x:a:\${libs.versions.x.a.get()}"`,
  ])("resolves %s", async (notation) => {
    const files = { "p/gradle/libs.versions.toml": catalog };
    expect(await jarsOf(`dependencies { api(${notation}) }`, files)).toEqual(["a-1.2"]);
  });

  test("that is malformed is a problem and loses nothing else", async () => {
    const { discover } = workspace({
      "p/build.gradle": `dependencies { api libs.a; api "org.x:b:1" }`,
      "p/gradle/libs.versions.toml": "[libraries]\na = {",
      ...java("p/src/A.java"),
      ...CACHE,
    });
    const { module, problems } = await discover(["p"]);
    expect(problems).toMatchObject([{ file: "p/gradle/libs.versions.toml", line: 2 }]);
    expect(module("p").jars).toEqual(["b-1"]);
  });
});

describe("a build of several projects", () => {
  const files = {
    "p/settings.gradle.kts": `include(":app", "libs:my-core",\n "moved", "bare")\nproject(":moved").projectDir = file("x/y")`,
    "p/build.gradle": `subprojects { dependencies { compileOnly "g:all:1" } }
      project(':bare') { dependencies { api project(path: ':moved') } }`,
    "p/app/build.gradle.kts": `plugins { id("my.java") }\ndependencies { implementation(projects.libs.myCore) }`,
    "p/libs/my-core/build.gradle": `apply from: "$rootDir/gradle/more.gradle"
      dependencies { api project(':moved'); testImplementation project(':bare'), "g:test:1" }`,
    "p/x/y/build.gradle": "",
    "p/gradle/more.gradle": `apply from: "$rootDir/gradle/more.gradle"\ndependencies { api "g:applied:1" }`,
    "p/buildSrc/src/main/kotlin/my.java.gradle.kts": `dependencies { compileOnly("g:convention:1") }`,
    ...java(...["app", "libs/my-core", "x/y", "bare"].map((name) => `p/${name}/src/main/java//a/Same.java`)),
    ...cached("g:all:1", "g:applied:1", "g:convention:1", "g:test:1"),
  };

  test.each(["p", "p/app/src/main/java/a/Same.java"])("is linked when %s is opened", async (input) => {
    const { module } = await workspace(files).discover([input]);
    expect(module("p/app").dependencies).toEqual(["p/libs/my-core", "p/x/y"]);
    expect(module("p/app").jars.sort()).toEqual(["all-1", "applied-1", "convention-1"]);
    expect(module("p/libs/my-core").jars.sort()).toEqual(["all-1", "applied-1", "test-1"]);
    expect(module("p/bare")).toMatchObject({ dependencies: ["p/x/y"], jars: ["all-1"] });
  });
});

test("a script that is half written loses no source", async () => {
  const pieces = [
    ..."{}()[]\"'\n$,\\",
    "dependencies {",
    "api ",
    "libs.",
    "findLibrary(",
    "project(",
    "files(",
    "apply from:",
    "set(",
    "${",
    "/*",
    "'\0'",
  ];
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: "max" }),
    async (parts) => {
      const { discover } = workspace({ "p/build.gradle": `dependencies {${parts.join("")}`, ...java("p/src/A.java") });
      expect((await discover(["p"])).sources).toEqual(["p/src/A.java"]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
