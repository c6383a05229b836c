import { chmodSync, existsSync, linkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { affectsProject } from "../../server/src/project/discover";
import { inMavenRepository, java, needs, pom, tag, workspace } from "./workspace";

describe("a folder", () => {
  test("gives its Java files, without descriptors, dot-folders and node_modules", async () => {
    const { discover } = workspace({
      ...java("p//a/B.java", "p//a/A.java", "p/a/package-info.java", "p/.idea/C.java", "p/web/node_modules/D.java"),
      "p/a/notes.txt": "",
      "p/odd.java/readme": "",
    });
    expect((await discover(["p"])).modules).toMatchObject([{ root: "p", sources: ["p/a/A.java", "p/a/B.java"] }]);
  });

  test("leaves out build output, but not packages and modules of those names", async () => {
    const { discover } = workspace({
      "maven/pom.xml": pom("g:a:1"),
      "gradle/settings.gradle": "include 'out'",
      "gradle/out/build.gradle": "",
      ...java("maven/target/classes//a/No.java", "maven/bin/src/main/java//a/No.java", "gradle/build/tmp/No.java"),
      ...java("maven/src/main/java//a/target/A.java", "maven/src/main/java//build/B.java", "gradle/out/src/C.java"),
      ...java("plain/src/D.java", "plain/out/production/No.java", "bare//build/tools/E.java", "bare/bin/F.java"),
    });
    const { sources, supporting } = await discover(["."]);
    expect(sources.map((file) => file.split("/").at(-1)).sort()).toEqual([..."ABCDEF"].map((name) => `${name}.java`));
    expect(supporting).toEqual([]);
  });

  test("resolves against generated sources, even ignored ones", async () => {
    const generated = [
      "g/build/generated/sources/proto/C.java",
      "m/gen/D.java",
      "m/src/main/java/Parser.java",
      "m/target/generated-sources/annotations/B.java",
    ];
    const { discover } = workspace({
      "m/pom.xml": pom("g:a:1"),
      "m/.gitignore": "target/\ngen/\nParser.java",
      "g/build.gradle": "",
      ...java("m/src/main/java/A.java", "m/target/generated-sources/delombok/A.java", ...generated),
    });
    expect(await discover(["m", "g"])).toMatchObject({ sources: ["m/src/main/java/A.java"], supporting: generated });
  });

  test("follows .gitignore files above and inside it, as git does", async () => {
    const { discover } = workspace({
      "r/.git/HEAD": "",
      "r/.gitignore": "\ufeffOld*.java\r\n/p/scratch/\r\nvendor/\r\n",
      "r/p/keep/.gitignore": "!OldKept.java\n!vendor/",
      "r/p/other/.git": "gitdir: elsewhere",
      ...java("r/p/A.java", "r/p/OldA.java", "r/p/oldB.java", "r/p/scratch/C.java", "r/p/vendor/D.java"),
      ...java("r/p/keep/OldKept.java", "r/p/keep/OldE.java", "r/p/keep/vendor/F.java", "r/p/other/OldG.java"),
    });
    expect((await discover(["r/p"])).sources).toEqual([
      "r/p/A.java",
      "r/p/keep/OldKept.java",
      "r/p/keep/vendor/F.java",
      "r/p/oldB.java",
      "r/p/other/OldG.java",
    ]);
  });

  test("that is an input is analysed, whatever ignores it", async () => {
    const files = [
      "r/.cache/x/A.java",
      "r/ignored/x/B.java",
      "r/ignored/y/C.java",
      "r/target/generated-sources/D.java",
    ];
    const { discover } = workspace({
      "r/.git/HEAD": "",
      "r/.gitignore": "ignored/",
      "r/pom.xml": pom("g:a:1"),
      ...java(...files, "r/ignored/z/No.java"),
    });
    const inputs = ["r", "r/.cache/x", "r/ignored/x", "r/ignored/y/C.java", "r/target/generated-sources"];
    expect(await discover(inputs)).toMatchObject({ sources: files, supporting: [] });
  });
});

describe("links", () => {
  test("give each file once, by its own path, and loops end", async () => {
    const { discover } = workspace({
      ...java("p/z/A.java", "outside/B.java", "unrelated/C.java"),
      "p/alias": { linkTo: "p/z" },
      "p/Alias.java": { linkTo: "p/z/A.java" },
      "p/shared": { linkTo: "outside" },
      "outside/back": { linkTo: "p" },
      "p/z/up": { linkTo: "." },
      "p/self": { linkTo: "p/self" },
    });
    expect(await discover(["p"])).toMatchObject({ sources: ["p/shared/B.java", "p/z/A.java"], problems: [] });
  });

  test("that are inputs keep their path", async () => {
    const { discover } = workspace({ ...java("real/A.java"), link: { linkTo: "real" } });
    expect((await discover(["link"])).sources).toEqual(["link/A.java"]);
    expect((await discover(["real", "link", "real/A.java"])).sources).toHaveLength(1);
  });

  test("give one file once where its real paths differ, as on a disk that ignores case", async () => {
    const { discover, at } = workspace(java("p/Cell.java"));
    if (!existsSync(at("p/cell.java"))) linkSync(at("p/Cell.java"), at("p/cell.java"));
    expect(await discover(["p", "p/cell.java"])).toMatchObject({ sources: ["p/Cell.java"], supporting: [] });
  });

  test("that lead into a module leave a file with that module's libraries", async () => {
    const { discover } = workspace({
      "p/pom.xml": pom("g:a:1", needs("x:lib:1")),
      ...inMavenRepository("x:lib:1"),
      ...java("p/src/main/java//a/A.java", "p/src/main/java//a/B.java"),
      q: { linkTo: "p" },
    });
    const { modules } = await discover(["p/src/main/java/a/A.java", "q/src/main/java/a/B.java"]);
    expect(modules).toMatchObject([
      { sources: ["p/src/main/java/a/A.java"], jars: ["lib-1"] },
      { sources: ["q/src/main/java/a/B.java"], jars: ["lib-1"] },
    ]);
  });

  test("to a missing Java file are a problem", async () => {
    const { discover } = workspace({ ...java("p/A.java"), "p/Gone.java": { linkTo: "nowhere" } });
    expect(await discover(["p"])).toMatchObject({
      sources: ["p/A.java"],
      problems: [{ file: "p/Gone.java", kind: "file" }],
    });
  });
});

// Permissions don't bind root.
test.skipIf(!process.getuid?.())("an unreadable folder is a problem and loses nothing else", async () => {
  const { discover, at } = workspace(java("p/A.java", "p/locked/B.java"));
  chmodSync(at("p/locked"), 0);
  const found = await discover(["p"]);
  chmodSync(at("p/locked"), 0o700);
  expect(found).toMatchObject({ sources: ["p/A.java"], problems: [{ file: "p/locked", kind: "file" }] });
});

test("an input that is missing or not Java is a problem", async () => {
  const { discover } = workspace({ ...java("p/A.java"), "notes.txt": "" });
  expect(await discover(["p", "notes.txt", "Missing.java"])).toMatchObject({
    sources: ["p/A.java"],
    problems: [{ file: "Missing.java" }, { file: "notes.txt" }],
  });
});

describe("a part of a source tree", () => {
  const tree = java("t//a/b/A.java", "t//a/b/B.java", "t//c/C.java", "elsewhere//c/D.java");

  test("gets the rest of its source root", async () => {
    const { discover } = workspace(tree);
    expect((await discover(["t/a/b/A.java"])).modules).toMatchObject([
      { root: "t", sources: ["t/a/b/A.java"], supporting: ["t/a/b/B.java", "t/c/C.java"] },
    ]);
    expect((await discover(["t/a"])).modules).toMatchObject([{ root: "t", supporting: ["t/c/C.java"] }]);
  });

  test("gets the main sources and libraries of a plain project", async () => {
    const { discover } = workspace({
      ...java("p/src/test/java//a/ATest.java", "p/src/main/java//a/A.java"),
      "p/lib/x.jar": "",
    });
    expect((await discover(["p/src/test/java/a/ATest.java"])).modules).toMatchObject([
      { root: "p", supporting: ["p/src/main/java/a/A.java"], classpath: ["p/lib/x.jar"] },
    ]);
  });

  test("gets the other modules of its build", async () => {
    const { discover } = workspace({
      "p/pom.xml": pom("g:p:1", tag("modules", tag("module", "app"), tag("module", "libs/core"))),
      "p/app/pom.xml": pom("g:app:1", needs("g:core:1")),
      "p/libs/core/pom.xml": pom("g:core:1"),
      "p/unlisted/pom.xml": pom("g:unlisted:1"),
      ...java("p/app/src/main/java//a/A.java", "p/libs/core/src/main/java//b/B.java", "p/unlisted/src//c/C.java"),
    });
    for (const input of ["p/app", "p/app/src", "p/app/src/main/java/a/A.java"]) {
      const { sources, module } = await discover([input]);
      expect(sources).toEqual(["p/app/src/main/java/a/A.java"]);
      expect(module("p/app").dependencies).toEqual(["p/libs/core"]);
      expect(module("p/libs/core").supporting).toEqual(["p/libs/core/src/main/java/b/B.java"]);
    }
    expect((await discover(["p/unlisted"])).supporting).toEqual([]);
  });

  test("gets only its siblings in the default package, or in folders that don't match its package", async () => {
    const { discover } = workspace({
      ...java("d/A.java", "d/deeper/C.java", "Up.java"),
      "d/B.java": "package some.where; class B {}",
    });
    expect((await discover(["d/A.java"])).supporting).toEqual(["d/B.java"]);
    expect((await discover(["d/B.java"])).supporting).toEqual(["d/A.java"]);
  });

  test("never gets the rest of the home folder", async () => {
    const { discover } = workspace({
      "home/pom.xml": pom("g:stray:1"),
      ...java("home//a/b/A.java", "home//a/B.java", "home/Loose.java", "home/other/src/C.java"),
    });
    expect((await discover(["home/a/b/A.java"])).supporting).toEqual(["home/a/B.java"]);
    expect((await discover(["home/Loose.java"])).supporting).toEqual([]);
  });

  test("is the same in any order and however the inputs overlap", async () => {
    const { discover } = workspace(tree);
    const inputs = ["t/a/b/A.java", "t/c", "t", "elsewhere", "t/a/"];
    const { modules } = await discover(["elsewhere", "t"]);
    expect(modules.map(({ root }) => root)).toEqual(["elsewhere", "t"]);
    expect((await discover(inputs)).modules).toEqual(modules);
    expect((await discover(inputs.toReversed())).modules).toEqual(modules);
  });
});

describe("with no build file", () => {
  test("folders with a module-info.java are modules", async () => {
    const { discover } = workspace({
      "jdk/base/module-info.java": "module java.base {}",
      "jdk/xml/module-info.java": "/** The module x { */ module java.xml {\n// requires java.sql;\n}",
      "jdk/sql/module-info.java": "open module java.sql { requires static transitive java.xml; }",
      ...java("jdk/base//a/A.java", "jdk/xml//b/B.java", "jdk/sql//c/C.java"),
    });
    expect((await discover(["jdk"])).modules.map(({ root, dependencies }) => [root, dependencies])).toEqual([
      ["jdk/base", []],
      ["jdk/sql", ["jdk/xml", "jdk/base"]],
      ["jdk/xml", ["jdk/base"]],
    ]);
  });

  test("folders with a src folder are modules, but a package called src is not", async () => {
    const { discover } = workspace(java("c/one/src/Main.java", "c/two/src/Main.java", "c/two/src//a/src/B.java"));
    expect((await discover(["c"])).modules.map(({ root }) => root)).toEqual(["c/one", "c/two"]);
  });

  test("the given class path comes before lib, and a missing entry is a problem", async () => {
    const { discover } = workspace({
      ...java("p/src/A.java"),
      ...Object.fromEntries(
        ["p/lib/deep/l.jar", "j/b.JAR", "j/a.jar", "j/no.txt", "j/deep/no.jar", "classes/A.class"].map((name) => [
          name,
          "",
        ]),
      ),
    });
    const { modules, problems } = await discover(["p"], ["classes", "gone.jar", "j/*", "j/a.jar"]);
    expect(modules[0].classpath).toEqual(["classes", "j/a.jar", "j/b.JAR", "p/lib/deep/l.jar"]);
    expect(problems).toMatchObject([{ file: "gone.jar", kind: "file" }]);
  });
});

test("build files and jars affect the project, other files don't", () => {
  const affecting = ["pom.xml", "build.gradle.kts", "gradle.properties", "libs.versions.toml", ".gitignore", "x.jar"];
  affecting.push("lombok.config", "maven.config", "jvm.config", "settings.xml");
  const names = [...affecting, "README.md", "web.xml", "A.class", ".gradle"];
  expect(names.filter((name) => affectsProject(`/p/${name}`))).toEqual(affecting);
});
