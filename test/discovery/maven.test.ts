import { describe, expect, test } from "vitest";
import {
  coordinates,
  dependency,
  each,
  type Files,
  inMavenRepository,
  java,
  manages,
  needs,
  parent,
  pom,
  tag,
  workspace,
} from "./workspace";

const downloaded = (...names: string[]) => each(inMavenRepository, ...names);
const scope = (name: string) => tag("scope", name);
const bom = (name: string) => dependency(name, tag("type", "pom"), scope("import"));
const excluding = (name: string) => tag("exclusions", tag("exclusion", coordinates(name)));

async function jarsOf(content: string[], files: Files) {
  const { discover } = workspace({ "p/pom.xml": pom("my:app:1", ...content), ...java("p/src/A.java"), ...files });
  const { module, problems } = await discover(["p"]);
  expect(problems).toEqual([]);
  return module("p").jars;
}

describe("the class path", () => {
  test("has direct dependencies of every scope, and what they pass on", async () => {
    const jars = await jarsOf([needs("org.x:a:1", dependency("g:junit:1", scope("test")), "g:absent:1")], {
      ...inMavenRepository(
        "org.x:a:1",
        needs(
          "g:b:1",
          dependency("g:run:1", scope("runtime")),
          dependency("g:no:1", scope("test")),
          dependency("g:nor:1", scope("provided")),
          dependency("g:never:1", tag("optional", "true")),
        ),
      ),
      ...downloaded("g:junit:1", "g:b:1", "g:run:1", "g:no:1", "g:nor:1", "g:never:1", "g:absent:2"),
    });
    expect(jars).toEqual(["a-1", "junit-1", "b-1", "run-1"]);
  });

  test("has the nearest version, then the first, and cycles end", async () => {
    const jars = await jarsOf([needs("g:a:1", "g:b:1")], {
      ...inMavenRepository("g:a:1", needs("g:c:1", "g:b:2")),
      ...inMavenRepository("g:b:1", needs("g:c:2", "g:a:1")),
      ...downloaded("g:b:2", "g:c:1", "g:c:2"),
    });
    expect(jars).toEqual(["a-1", "b-1", "c-1"]);
  });

  test("lacks what is excluded, at any depth", async () => {
    const jars = await jarsOf([needs(dependency("g:a:1", excluding("g:c")), dependency("g:d:1", excluding("*:*")))], {
      ...inMavenRepository("g:a:1", needs("g:b:1")),
      ...inMavenRepository("g:b:1", needs("g:c:1")),
      ...inMavenRepository("g:d:1", needs("g:c:1")),
      ...downloaded("g:c:1"),
    });
    expect(jars).toEqual(["a-1", "d-1", "b-1"]);
  });

  test("takes dependencies and versions from a parent, with the child's properties", async () => {
    const own = [parent("g:base:1"), tag("properties", tag("v", "${w}"), tag("w", "2")), needs("g:a")];
    const jars = await jarsOf(own, {
      ...inMavenRepository(
        "g:base:1",
        tag("properties", tag("v", "1")),
        manages("g:a:${v}"),
        needs("g:b:${project.version}"),
      ),
      ...downloaded("g:a:1", "g:a:2", "g:a:3", "g:b:1", "g:b:2"),
    });
    expect(jars).toEqual(["a-2", "b-1"]);
  });

  test("takes versions from its own management, then from the first BOM, also for transitive ones", async () => {
    const jars = await jarsOf([manages(bom("g:one:1"), bom("g:two:1"), "g:a:1"), needs("g:a", "g:b")], {
      ...inMavenRepository("g:one:1", manages("g:a:2", "g:b:1")),
      ...inMavenRepository("g:two:1", manages("g:b:2", "g:c:1")),
      ...inMavenRepository("g:a:1", needs("g:c:2")),
      ...downloaded("g:a:2", "g:b:1", "g:b:2", "g:c:1", "g:c:2"),
    });
    expect(jars).toEqual(["a-1", "b-1", "c-1"]);
  });

  test.each([
    ["[1.2,2)", "1.10"],
    ["(,1.10)", "1.10-rc1"],
    ["[1.9]", "1.9"],
    ["(,1.9],[3,)", "1.9"],
    ["LATEST", "2.0"],
  ])("has the newest download in %s", async (range, expected) => {
    const files = downloaded("g:a:1.9", "g:a:1.10", "g:a:1.10-rc1", "g:a:2.0");
    expect(await jarsOf([needs(`g:a:${range}`)], files)).toEqual([`a-${expected}`]);
  });

  test("has classified, system and relocated jars", async () => {
    const own = needs(
      dependency("g:a:1", tag("type", "test-jar")),
      dependency("g:a:1", tag("classifier", "linux")),
      dependency("g:local:1", scope("system"), tag("systemPath", "${project.basedir}/vendor/local.jar")),
      "g:old:1",
    );
    const jars = await jarsOf([own], {
      ...downloaded("g:a:1", "g:new:1"),
      "home/.m2/repository/g/a/1/a-1-tests.jar": "",
      "home/.m2/repository/g/a/1/a-1-linux.jar": "",
      "home/.m2/repository/g/old/1/old-1.pom": pom(
        "g:old:1",
        tag("distributionManagement", tag("relocation", coordinates(":new"))),
      ),
      "p/vendor/local.jar": "",
    });
    expect(jars).toEqual(["a-1-tests", "a-1-linux", "local", "new-1"]);
  });

  test("follows the profiles of a plain build", async () => {
    const profile = (activation: string, name: string) => tag("profile", tag("activation", activation), needs(name));
    const byDefault = profile(tag("activeByDefault", "true"), "g:a:1");
    const inactive = profile(tag("jdk", "1.8"), "g:b:1") + profile(tag("property", tag("name", "release")), "g:b:1");
    const files = downloaded("g:a:1", "g:b:1", "g:c:1");
    expect(await jarsOf([tag("profiles", byDefault, inactive)], files)).toEqual(["a-1"]);
    expect(await jarsOf([tag("profiles", byDefault, profile(tag("jdk", "[9,)"), "g:c:1"))], files)).toEqual(["c-1"]);
  });

  test("comes from the repository that settings.xml names", async () => {
    const jars = await jarsOf([needs("g:a:1", "g:b:1")], {
      "home/.m2/settings.xml": tag("settings", tag("localRepository", "${user.home}/jars")),
      "home/jars/g/a/1/a-1.jar": "",
      ...downloaded("g:b:1"),
    });
    expect(jars).toEqual(["a-1"]);
  });

  test("survives parents, imports and properties that go round in circles", async () => {
    const properties = tag("properties", tag("x", "${y}${y}"), tag("y", "${x}${x}"));
    const jars = await jarsOf([parent("g:one:1"), properties, manages(bom("g:one:1")), needs("g:a:${x}")], {
      ...inMavenRepository("g:one:1", parent("g:two:1"), manages(bom("g:two:1"))),
      ...inMavenRepository("g:two:1", parent("g:one:1"), manages(bom("g:one:1")), needs("g:b:1")),
      ...downloaded("g:a:1", "g:b:1"),
    });
    expect(jars).toEqual(["a-1", "b-1"]);
  });

  test("is read from a pom with a BOM, comments and HTML entities", async () => {
    const content = [tag("name", "S&oslash;ren"), needs("<!-- g:b:1 -->", dependency("\r\n g :a:<![CDATA[1]]>"))];
    const files = { "p/pom.xml": `\ufeff\n<?xml version="1.0"?>${pom("my:app:1", ...content)}` };
    expect(await jarsOf([], { ...files, ...downloaded("g:a:1", "g:a:2") })).toEqual(["a-1"]);
  });
});

describe("modules", () => {
  const child = (root: string, name: string, ...content: string[]): Files => ({
    [`${root}/${name}/pom.xml`]: pom(`:${name}`, parent("my:all:${revision}"), ...content),
    ...java(`${root}/${name}/src/main/java//a/Same.java`),
  });
  const build = (root: string): Files => ({
    [`${root}/pom.xml`]: pom("my:all:${revision}", tag("properties", tag("revision", "2"))),
    ...child(root, "app", needs("${project.groupId}:service:${project.version}")),
    ...child(root, "service", needs("my:core:2")),
    ...child(root, "core", needs("g:a:1")),
    ...child(root, "legacy", needs("my:core:1")),
  });
  const repository = downloaded("g:a:1", "my:core:1", "my:core:2");

  test("depend on each other, nearest first, and pass on their jars", async () => {
    const { module } = await workspace({ ...build("p"), ...repository }).discover(["p"]);
    expect(module("p/app")).toMatchObject({ dependencies: ["p/service", "p/core"], jars: ["a-1"] });
    expect(module("p/legacy")).toMatchObject({ dependencies: [], jars: ["core-1"] });
  });

  test("of two checkouts stay apart", async () => {
    const { module } = await workspace({ ...build("p"), ...build("q") }).discover(["p", "q"]);
    expect(module("p/app").dependencies).toEqual(["p/service", "p/core"]);
    expect(module("q/app").dependencies).toEqual(["q/service", "q/core"]);
  });

  test("include their module-info.java", async () => {
    const files = { ...build("p"), "p/core/src/main/java/module-info.java": "module core {}" };
    expect((await workspace(files).discover(["p"])).module("p/core").sources).toHaveLength(1);
  });

  test("lose nothing else to a malformed pom", async () => {
    const files = { ...build("p"), ...repository, "p/legacy/pom.xml": "<project>\n<a></b>\n</project>" };
    const { module, sources, problems } = await workspace(files).discover(["p"]);
    expect(problems).toMatchObject([{ file: "p/legacy/pom.xml", line: 2, kind: "file" }]);
    expect(sources).toHaveLength(4);
    expect(module("p/app").jars).toEqual(["a-1"]);
  });
});
