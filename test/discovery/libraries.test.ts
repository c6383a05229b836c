import { strToU8, zipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import {
  dependency,
  type Files,
  inGradleCache,
  inMavenRepository,
  java,
  needs,
  pom,
  tag,
  workspace,
} from "./workspace";

const SOURCE = java("p/src/main/java/A.java");
const jarNaming = (classPath: string) =>
  zipSync({ "META-INF/MANIFEST.MF": strToU8(`Manifest-Version: 1.0\r\nClass-Path: ${classPath}\r\n\r\n`) });

describe("Gradle's module metadata", () => {
  const folderOf = (name: string) => `home/.gradle/caches/modules-2/files-2.1/${name.replaceAll(":", "/")}`;
  const published = (name: string, jar: string | undefined, ...variants: object[]): Files => {
    const stem = name.split(":").slice(1).join("-");
    return {
      [`${folderOf(name)}/1/${stem}.pom`]: pom(name),
      [`${folderOf(name)}/2/${stem}.module`]: JSON.stringify({ formatVersion: "1.1", variants }),
      ...(jar ? { [`${folderOf(name)}/3/${jar}`]: "" } : {}),
    };
  };
  const variant = (environment: string, content: object) => ({
    attributes: { "org.gradle.usage": "java-api", "org.gradle.jvm.environment": environment },
    ...content,
  });
  const discoverWith = (wanted: string, files: Files) =>
    workspace({ ...SOURCE, "p/build.gradle": `dependencies { api '${wanted}' }`, ...files }).discover(["p"]);

  test("leads to the module for the JVM, and not to an older jar", async () => {
    const at = (module: string) => ({ "available-at": { group: "x", module, version: "5" } });
    const dependencies = [{ group: "x", module: "io", version: { requires: "3" } }];
    const { modules } = await discoverWith("x:http:5", {
      ...published(
        "x:http:5",
        undefined,
        variant("android", at("http-android")),
        variant("standard-jvm", at("http-jvm")),
      ),
      ...published(
        "x:http-jvm:5",
        "http-jvm-5.jar",
        variant("standard-jvm", { files: [{ name: "http-jvm-5.jar" }], dependencies }),
      ),
      ...inGradleCache("x:http-android:5"),
      ...inGradleCache("x:http:4"),
      ...inGradleCache("x:io:3"),
    });
    expect(modules[0].jars).toEqual(["http-jvm-5", "io-3"]);
  });

  test("names a jar of another flavour", async () => {
    const variants = ["android", "jre"].map((flavour) =>
      variant(flavour === "jre" ? "standard-jvm" : flavour, { files: [{ name: `tools-33-${flavour}.jar` }] }),
    );
    const { modules } = await discoverWith(
      "x:tools:33-android",
      published("x:tools:33-android", "tools-33-jre.jar", ...variants),
    );
    expect(modules[0].jars).toEqual(["tools-33-jre"]);
  });

  test.each(["{", "null", '{"variants": [7, null]}'])("that is %j is a problem, and the pom serves", async (text) => {
    const file = `${folderOf("x:a:1")}/2/a-1.module`;
    const found = await discoverWith("x:a:1", { ...inGradleCache("x:a:1"), [file]: text });
    expect(found).toMatchObject({ modules: [{ jars: ["a-1"] }], problems: [{ file }] });
  });
});

describe("Maven's repository", () => {
  const settings = (folder: string) => tag("settings", tag("localRepository", `\${user.home}/../${folder}`));
  const places = ["global", "user", "jvm", "opts", "config", "args", "named", "home/.m2/repository"];
  const GLOBAL = {
    "maven/conf/settings.xml": settings("global"),
    "maven/bin/mvn": "",
    "bin/mvn": { linkTo: "maven/bin/mvn" },
  };
  const USER = { ...GLOBAL, "home/.m2/settings.xml": settings("user") };
  const JVM = { ...USER, "p/.mvn/jvm.config": "-Xmx1g -Dmaven.repo.local=../jvm" };
  const CONFIG = {
    ...JVM,
    "p/.mvn/maven.config": "\ufeff# -Dmaven.repo.local=no\r\n-B\r\n-Dmaven.repo.local=../config\r\n",
  };
  const OPTS = { MAVEN_OPTS: '-Dmaven.repo.local="../opts" -Xss2m' };

  async function repositoryOf(files: Files, environment: Record<string, string>, isTrusted = true) {
    const jars = Object.fromEntries(places.map((place) => [`${place}/x/a/1/a-1.jar`, ""]));
    const { discover } = workspace({ ...SOURCE, "p/pom.xml": pom("g:p:1", needs("x:a:1")), ...jars, ...files });
    for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
    return (await discover(["p"], [], isTrusted)).modules[0].classpath[0].replace("/x/a/1/a-1.jar", "");
  }

  test.each<[string, Files, Record<string, string>]>([
    ["global", GLOBAL, {}],
    ["user", USER, {}],
    ["jvm", JVM, {}],
    ["opts", JVM, OPTS],
    ["config", CONFIG, OPTS],
    ["args", CONFIG, { MAVEN_ARGS: "--define maven.repo.local=../args" }],
    ["named", { ...USER, "p/.mvn/maven.config": "-s .mvn/own.xml", "p/.mvn/own.xml": settings("named") }, {}],
  ])("is the strongest that is set: %s", async (expected, files, environment) => {
    expect(await repositoryOf(files, environment)).toBe(expected);
  });

  test("is not for an untrusted workspace to set", async () => {
    expect(await repositoryOf(CONFIG, {}, false)).toBe("user");
    expect(await repositoryOf(CONFIG, OPTS, false)).toBe("opts");
  });
});

describe("a folder with both build files", () => {
  const BOTH = {
    "p/pom.xml": pom("g:p:1", needs("x:a:1")),
    "p/settings.gradle": "include 'core'",
    "p/build.gradle": "allprojects { dependencies { api 'x:a:2' } }",
    "p/core/pom.xml": pom("g:core:1"),
    ...java("p/src/main/java/A.java", "p/core/src/main/java/B.java"),
    ...inGradleCache("x:a:2"),
  };

  test("gets what either tool has downloaded", async () => {
    const { modules } = await workspace(BOTH).discover(["p"]);
    expect(modules.map(({ jars }) => jars)).toEqual([["a-2"], ["a-2"]]);
  });

  test.each([
    ["p/target/x", ["a-1", "a-2"]],
    ["p/.gradle/x", ["a-2", "a-1"]],
  ])("and %s prefers the tool that has run", async (trace, jars) => {
    const { module } = await workspace({ ...BOTH, ...inMavenRepository("x:a:1"), [trace]: "" }).discover(["p"]);
    expect(module("p").jars).toEqual(jars);
  });
});

test("what a manifest's Class-Path names follows its jar", async () => {
  const { discover } = workspace({
    ...SOURCE,
    "j/app.jar": jarNaming("deps/fir\r\n st.jar  gone.jar my%20classes/"),
    "j/deps/first.jar": jarNaming("../app.jar second.jar"),
    "j/deps/second.jar": "",
    "j/my classes/A.class": "",
    "j/last.jar": "",
  });
  const { modules, problems } = await discover(["p"], ["j/app.jar", "j/last.jar"]);
  expect(modules[0].classpath).toEqual([
    "j/app.jar",
    "j/deps/first.jar",
    "j/deps/second.jar",
    "j/my classes",
    "j/last.jar",
  ]);
  expect(problems).toEqual([]);
});

describe("an untrusted workspace", () => {
  const system = dependency("x:s:1", tag("scope", "system"), tag("systemPath", "${basedir}/../other/x.jar"));
  const gradle = (declaration: string) => ({ "p/build.gradle": `dependencies { api ${declaration} }` });

  test.each<[string, Files]>([
    ["a system path", { "p/pom.xml": pom("g:p:1", needs(system)) }],
    ["files()", gradle("files('../other/x.jar')")],
    ["fileTree()", gradle("fileTree('../other')")],
    ["a linked jar", { "p/lib/x.jar": { linkTo: "other/x.jar" } }],
    ["a linked folder", { "p/lib": { linkTo: "other" } }],
    ["a manifest", { "p/lib/own.jar": jarNaming("../../other/x.jar") }],
  ])("gets no jar from outside through %s", async (_, files) => {
    const { discover } = workspace({ ...SOURCE, "other/x.jar": "", ...files });
    expect((await discover(["p"])).modules[0].jars).toContain("x");
    expect((await discover(["p"], [], false)).modules[0].jars).not.toContain("x");
  });

  test("gets no jar through a classifier that is a path", async () => {
    const { discover } = workspace({
      ...SOURCE,
      "p/pom.xml": pom("g:p:1", needs(dependency("x:a:1", tag("classifier", `/${"../".repeat(7)}other/x`)))),
      "other/x.jar": "",
      "home/.m2/repository/x/a/1/a-1.jar": "",
    });
    expect((await discover(["p"], [], false)).modules[0].jars).toEqual([]);
  });

  test("keeps its own jars and downloaded ones, but no linked sources or imported settings", async () => {
    const { discover } = workspace({
      ...java("p/src/main/java/A.java", "other/B.java"),
      ...gradle("files('own.jar'); api 'x:a:1'"),
      ...inGradleCache("x:a:1"),
      "p/own.jar": "",
      "p/linked": { linkTo: "other" },
      "p/lombok.config": "import ../other/shared.config",
      "other/shared.config": "lombok.accessors.fluent = true",
    });
    const { modules, project } = await discover(["p"], [], false);
    expect(modules).toMatchObject([{ sources: ["p/src/main/java/A.java"], jars: ["own", "a-1"] }]);
    expect(project.modules[0].lombok).toEqual({});
  });
});
