import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { FileChangedError, replaceFiles } from "../../server/src/host/replace-files";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import * as cases from "../advice/storage-cases";
import { changed } from "../advice/support";
import { temporaryFolder } from "../fixtures/workspace";
import { project } from "./run";

const jdk = toolOrSkip("The fixes on a JVM", () => requireJdk(17));

const ITEM = `package shop;
import java.util.*;
class Item { /* größe */ final List<String> hooks = new ArrayList<>(); }
`;
const SHOP = `package shop;
import java.util.*;
class Shop {
  final List<Item> all = new ArrayList<>();
  void fill() { for (int i = 0; i < 1000; i++) all.add(new Item()); /* größe */ all.get(0).hooks.add("a"); }
}
`;

test.skipIf(!jdk)("every kind of fix compiles without a warning, and keeps the results", () => {
  const programs = Object.entries(cases).map(([name, source]) => [name.toLowerCase(), source]);
  const runner = `class All { public static void main(String[] args) { ${programs.map(([name]) => `${name}.T.main(args);`).join(" ")} } }`;
  const files = Object.fromEntries(programs.map(([name, source]) => [`${name}/T.java`, `package ${name};\n${source}`]));
  const { root, run } = project({ ...files, "All.java": runner });
  const results = (): string => {
    execFileSync(jdk!.javac, ["-Xlint:all", "-Werror", "-d", "out", "All.java", ...Object.keys(files)], { cwd: root });
    return execFileSync(jdk!.java, ["-cp", "out", "All"], { cwd: root, encoding: "utf8" });
  };
  const before = results();
  expect(run("fix", ".", "--jvm", "17", "--leads", "--write").stderr).toContain("made 8 fixes in 8 files");
  expect(results()).toBe(before);
});

test.each([
  ["a byte order mark and CRLF", (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["Latin-1", (text: string) => Buffer.from(text, "latin1")],
])("it changes several files only with --write, as its diff says, and keeps %s", (_, saved) => {
  const files = { "shop/Item.java": saved(ITEM), "shop/Shop.java": saved(SHOP) };
  const { root, at, run } = project(files);
  chmodSync(at("shop/Shop.java"), 0o640);
  const diff = run("fix", "shop", "--leads");
  expect(diff.stdout.match(/^(---|\+\+\+) .*/gm)).toEqual([
    "--- a/shop/Item.java",
    "+++ b/shop/Item.java",
    "--- a/shop/Shop.java",
    "+++ b/shop/Shop.java",
  ]);
  expect(readFileSync(at("shop/Shop.java"))).toEqual(files["shop/Shop.java"]);

  expect(run("fix", "shop", "--leads", "--write").status).toBe(0);
  expect(readFileSync(at("shop/Shop.java"))).toEqual(saved(changed(SHOP, "hooks.add", "hooksToChange().add")));
  expect(
    readFileSync(at("shop/Item.java")).includes(
      saved(changed(ITEM, "final List<String> hooks = new ArrayList<>(); }\n", "List<String> hooks;")),
    ),
  ).toBe(true);
  expect(readdirSync(`${root}/shop`)).toEqual(["Item.java", "Shop.java"]);
  if (process.platform !== "win32") expect(statSync(at("shop/Shop.java")).mode & 0o777).toBe(0o640);
});

test("a lead is left alone unless asked for, and so are other rules", () => {
  const { run } = project({ "T.java": cases.LINKED });
  expect(run("fix", ".")).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("1 lead has a fix too"),
  });
  expect(run("fix", ".", "--leads", "--rule", "empty-collection").stdout).toBe("");
  expect(run("fix", ".", "--rule", "linked").stderr).toContain("The rules are");
});

test("a file of the package that was not analysed, or an old target, stands in the way", () => {
  const pom = "<project><properties><maven.compiler.release>8</maven.compiler.release></properties></project>";
  const { run } = project({
    "pom.xml": pom,
    "src/main/java/shop/Item.java": ITEM,
    "src/main/java/shop/Shop.java": SHOP,
    "src/main/java/T.java": cases.ATOMIC,
    "src/test/java/shop/ItemTest.java": "package shop; class ItemTest { int size = new Item().hooks.size(); }",
  });
  const { stdout, stderr } = run("fix", "src/main/java", "--leads");
  expect(stdout).toBe("");
  expect(stderr).toContain("By hand: ItemTest.java may use hooks, and is not among the analysed files.");
  expect(stderr).toContain("compiled for Java 8");
});

test.each([
  [
    "has changed since it was read",
    (folder: ReturnType<typeof temporaryFolder>) => void folder.write("B.java", "edited"),
    FileChangedError,
  ],
  [
    "can't be written",
    (folder: ReturnType<typeof temporaryFolder>) => mkdirSync(folder.at(`B.java.${process.pid}.new`)),
    Error,
  ],
])("no file is replaced if one %s", (_, disturb, error) => {
  const folder = temporaryFolder({ "A.java": "old", "B.java": "old" });
  disturb(folder);
  const change = (name: string) => ({ file: folder.at(name), before: Buffer.from("old"), after: Buffer.from("new") });
  expect(() => replaceFiles([change("A.java"), change("B.java")])).toThrow(error);
  expect(readFileSync(folder.at("A.java"), "utf8")).toBe("old");
  expect(readdirSync(folder.root).filter((name) => name.startsWith("A"))).toEqual(["A.java"]);
});
