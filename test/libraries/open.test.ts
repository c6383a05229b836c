import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { zipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { openLibrary } from "../../server/src/project/libraries/open";
import { MAX_ENTRY_BYTES } from "../../server/src/project/libraries/zip";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { compile, scratchFolder } from "./compiled";

const SOURCES = {
  "module-info.java": "module m { requires transitive java.logging; exports p; }",
  "p/A.java": "package p; public class A { int first; public static class In {} }",
  "p/B.java": "package p; public class B { int second; }",
};

const WRITE_ZIP64 = `import java.io.*; import java.nio.file.*; import java.util.zip.*;
  void main(String[] args) throws IOException {
    try (var zip = new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(args[0])))) {
      for (int i = 0; i < 66_000; i++) zip.putNextEntry(new ZipEntry(i + "/"));
      zip.putNextEntry(new ZipEntry("p/A.class"));
      Files.copy(Path.of(args[1]), zip);
    }
  }`;

const LAUNCH_SCRIPT = Buffer.from('#!/bin/sh\nexec java -jar "$0" "$@"\n');

const jdk = toolOrSkip("The tests of jars and class folders", () => requireJdk(25));
const folder = scratchFolder();
let jarCount = 0;

function writeJar(bytes: Uint8Array) {
  const file = path.join(folder, `lib ${jarCount++}.jar`);
  writeFileSync(file, bytes);
  return file;
}

function open(file: string) {
  const problems: string[] = [];
  return { library: openLibrary(file, (message) => problems.push(message)), problems };
}

describe.skipIf(!jdk)("a library", () => {
  let files: Record<string, Buffer>;
  beforeAll(() => void (files = compile(jdk!, folder, SOURCES)));

  test.each([
    ["a class folder", () => path.join(folder, "classes")],
    ["a jar", () => writeJar(zipSync(files))],
    ["an uncompressed jar", () => writeJar(zipSync(files, { level: 0 }))],
    ["a jar after a launch script", () => writeJar(Buffer.concat([LAUNCH_SCRIPT, zipSync(files)]))],
  ])("in %s finds its classes and no others", (_, create) => {
    const { library, problems } = open(create());
    expect(library.find("p.A")?.fields[0].name).toBe("first");
    expect(library.find("p.A$In")?.outer).toBe("p.A");
    expect(library.find("p.A")).toBe(library.find("p.A"));
    for (const name of ["p.a", "p.C", "p.A.In", "q.A", "A", "p", "p.A.class.X"]) {
      expect(library.find(name)).toBeUndefined();
    }
    expect(library.packagesOfModule("m")).toEqual(["p", "java.util.logging"]);
    expect(library.packagesOfModule("other")).toBeUndefined();
    expect(problems).toEqual([]);
  });

  test("reads a multi-release jar", () => {
    const jar = zipSync({
      "META-INF/versions/99/p/A.class": Buffer.from("from the future"),
      "p/A.class": files["p/A.class"],
      "META-INF/versions/11/p/B.class": files["p/B.class"],
      "META-INF/versions/9/module-info.class": files["module-info.class"],
    });
    const { library } = open(writeJar(jar));
    expect(["p.A", "p.B"].map((name) => library.find(name)?.fields[0].name)).toEqual(["first", "second"]);
    expect(library.packagesOfModule("m")).toContain("p");
  });

  test("reads a zip64 jar, also after a launch script", () => {
    const [program, jar] = ["WriteZip64.java", "zip64.jar"].map((name) => path.join(folder, name));
    writeFileSync(program, WRITE_ZIP64);
    execFileSync(jdk!.java, [program, jar, path.join(folder, "classes/p/A.class")]);
    for (const file of [jar, writeJar(Buffer.concat([LAUNCH_SCRIPT, readFileSync(jar)]))])
      expect(open(file).library.find("p.A")?.name).toBe("p.A");
  });

  test.each([
    ["missing", () => path.join(folder, "missing.jar")],
    ["empty", () => writeJar(new Uint8Array())],
    ["cut short", () => writeJar(zipSync(files).subarray(0, 300))],
  ])("that is %s is reported once, at the first lookup", (_, create) => {
    const file = create();
    const { library, problems } = open(file);
    expect(problems).toEqual([]);
    expect([library.find("p.A"), library.find("p.B"), library.packagesOfModule("m")].filter(Boolean)).toEqual([]);
    expect(problems).toEqual([expect.stringContaining(file)]);
  });

  test.each([
    ["corrupt", () => files["p/A.class"].subarray(0, 40)],
    ["huge", () => Buffer.concat([files["p/A.class"], Buffer.alloc(MAX_ENTRY_BYTES)])],
  ])("reports a %s class once and keeps the others", (_, create) => {
    const { library, problems } = open(writeJar(zipSync({ ...files, "p/A.class": create() }, { level: 1 })));
    expect(["p.A", "p.A", "p.B"].map((name) => library.find(name)?.name)).toEqual([undefined, undefined, "p.B"]);
    expect(problems).toEqual([expect.stringContaining("p.A")]);
  });

  test("does not take a class for the one that its file is named after", () => {
    expect(open(path.join(folder, "classes/p")).library.find("A")).toBeUndefined();
  });

  test("reports a jar once if it goes away while in use", () => {
    const jar = writeJar(zipSync(files));
    const { library, problems } = open(jar);
    library.find("q.Other");
    rmSync(jar);
    expect(["p.A", "p.B", "p.C"].flatMap((name) => library.find(name) ?? [])).toEqual([]);
    expect(problems).toHaveLength(1);
  });

  test("follows a jar that is rebuilt while in use", () => {
    const jar = writeJar(zipSync(files));
    const { library, problems } = open(jar);
    library.find("p.A");
    writeFileSync(jar, zipSync({ "padding.txt": Buffer.from("moves every entry"), ...files }));
    expect(library.find("p.B")?.name).toBe("p.B");
    expect(problems).toEqual([]);
  });

  test.skipIf(!existsSync("/proc/self/fd"))("keeps no file open", () => {
    const jar = writeJar(zipSync(files));
    const before = readdirSync("/proc/self/fd").length;
    for (let count = 0; count < 50; count++) open(jar).library.find("p.A");
    expect(readdirSync("/proc/self/fd").length).toBe(before);
  });

  test("never throws, however its jar is mutated", () => {
    const original = zipSync(files, { mtime: new Date(2020, 0) });
    const jar = writeJar(original);
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat(original.length - 1)), fc.nat(255)), { minLength: 1 });
    const property = fc.property(edits, (changes) => {
      const bytes = Uint8Array.from(original);
      for (const [place, value] of changes) bytes[place] = value;
      writeFileSync(jar, bytes);
      expect(["p.A", undefined]).toContain(open(jar).library.find("p.A")?.name);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
