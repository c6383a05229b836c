import { expect, test } from "vitest";
import { type Files, java, parent, pom, tag, workspace } from "./workspace";

const resources = (...entries: string[]) => tag("resources", ...entries);
const resource = (folder: string, ...content: string[]) => tag("resource", tag("directory", folder), ...content);
const SOURCES = ["p/src/main/java/a/resources/A.java", "p/src/test/java/B.java"];

test.each<[string, Files, string[]]>([
  ["Maven's defaults", { "p/pom.xml": pom("g:a:1") }, ["p/src/main/resources/C.java", "p/src/test/resources/x/D.java"]],
  ["Gradle's defaults", { "p/build.gradle": "" }, ["p/src/main/resources/C.java", "p/src/test/resources/x/D.java"]],
  [
    "a parent pom",
    {
      "pom.xml": pom("g:top:1", tag("build", resources(resource("${project.basedir}/templates")))),
      "p/pom.xml": pom("g:a:1", parent("g:top:1"), tag("build", tag("testResources", resource("samples")))),
    },
    ["p/templates/C.java", "p/samples/D.java"],
  ],
  [
    "a Groovy script",
    {
      "p/build.gradle":
        "sourceSets { main { resources { srcDirs = ['one', \"$projectDir/two\"] } }\n jmh { java {} } }",
    },
    ["p/one/C.java", "p/two/D.java"],
  ],
  [
    "a Kotlin script",
    { "p/build.gradle.kts": 'sourceSets["test"].resources.srcDir("one")\nsourceSets.create("it")' },
    ["p/one/C.java", "p/src/it/resources/D.java"],
  ],
  [
    "a build, with whole projects in them",
    { "p/pom.xml": pom("g:a:1"), "p/src/test/resources/sample/pom.xml": "<broken" },
    ["p/src/test/resources/sample/src/main/java/C.java"],
  ],
])("the resource folders of %s hold no sources", async (_, files, data) => {
  const { discover } = workspace({ ...files, ...java(...SOURCES, ...data) });
  for (const input of ["p", "p/src"])
    expect(await discover([input])).toMatchObject({ sources: SOURCES, supporting: [], problems: [] });
});

test.each<Files>([
  { "p/pom.xml": pom("g:a:1", tag("build", resources(resource("src/main/java"), resource("."), resource("src")))) },
  { "p/pom.xml": pom("g:a:1", tag("build", tag("sourceDirectory", "code"), resources(resource("code")))) },
  { "p/pom.xml": pom("g:a:1", tag("build", resources(resource("code", tag("includes", tag("include", "**/*.xml")))))) },
  { "p/build.gradle": "sourceSets.main { java.srcDir 'code'\n resources.srcDirs 'code', 'src/main/java' }" },
])("a folder that holds sources as well as resources is kept: %j", async (files) => {
  const { discover } = workspace({ ...files, ...java("p/code/C.java", ...SOURCES) });
  expect((await discover(["p"])).sources).toEqual(["p/code/C.java", ...SOURCES]);
});

test("an input in a resource folder is analysed, with its neighbours to resolve names", async () => {
  const [asked, neighbour] = ["p/src/test/resources/C.java", "p/src/test/resources/D.java"];
  const { discover } = workspace({ "p/pom.xml": pom("g:a:1"), ...java(...SOURCES, asked, neighbour) });
  expect(await discover(["p", asked])).toMatchObject({ sources: [...SOURCES, asked], supporting: [neighbour] });
  expect((await discover(["p/src/test/resources"])).sources).toEqual([asked, neighbour]);
});
