import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { JDK_SIGNATURES } from "../../server/src/host/installation";
import { Flag } from "../../server/src/syntax/flags";
import { jdkLibrary } from "../../server/src/project/libraries/jdk";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";

const jdk = toolOrSkip("The comparison of the JDK's signatures with javap", () => requireJdk(25));
const library = jdkLibrary();
const field = (owner: string, name: string) => library.find(owner)?.fields.find((other) => other.name === name);

test.each([
  "java.lang.Object",
  "java.lang.IO",
  "java.lang.AbstractStringBuilder",
  "java.util.Map$Entry",
  "javax.swing.JTable",
  "org.w3c.dom.Node",
  "com.sun.source.tree.Tree",
  "jdk.jfr.Event",
  "sun.misc.Unsafe",
])("%s is there", (name) => {
  expect(library.find(name)?.name).toBe(name);
});

test.each(["jdk.internal.misc.Unsafe", "java.util.TreeMap$Entry", "java.util.Map.Entry", "constructor"])(
  "%s is not",
  (name) => {
    expect(library.find(name)).toBeUndefined();
  },
);

test("generic signatures and constants are kept", () => {
  const get = library.find("java.util.Map")?.methods.find(({ name }) => name === "get");
  expect(get?.result).toEqual({ kind: "named", name: "V" });
  expect(field("java.lang.Long", "MAX_VALUE")?.constant).toBe(2n ** 63n - 1n);
  expect(field("java.lang.Double", "NEGATIVE_INFINITY")?.constant).toBe(-Infinity);
});

test("hidden fields are kept, without their values", () => {
  expect(field("java.util.ArrayList", "size")?.flags).toBe(Flag.private);
  expect(field("java.util.ArrayList", "DEFAULT_CAPACITY")).not.toHaveProperty("constant");
});

test("a module brings in its exports and those that it requires transitively", () => {
  expect(library.packagesOfModule("java.sql")).toEqual(expect.arrayContaining(["javax.sql", "java.util.logging"]));
  expect(library.packagesOfModule("java.sql")).not.toContain("java.util");
  expect(library.packagesOfModule("java.se")).toContain("java.util");
  expect(library.packagesOfModule("java.base")).not.toContain("jdk.internal.misc");
  expect(library.packagesOfModule("constructor")).toBeUndefined();
});

test("every class can be decoded, and has its supertypes, outer class and member classes", () => {
  const index = JSON.parse(brotliDecompressSync(readFileSync(JDK_SIGNATURES)).toString().split("\n", 1)[0]);
  const related = (index.classes as string[]).flatMap((name) => {
    const { superclass, interfaces, outer, memberClasses } = library.find(name)!;
    const supertypes = [superclass, ...interfaces].flatMap((type) => (type?.kind === "binary" ? type.name : []));
    return [...supertypes, outer ?? name, ...memberClasses.map((member) => `${name}$${member}`)];
  });
  expect(related.length).toBeGreaterThan(5000);
  expect(related.filter((name) => !library.find(name))).toEqual([]);
});

test.skipIf(!jdk).each(["java.util.Collections", "java.util.stream.Collectors", "java.lang.Math"])(
  "%s has the methods that javap lists",
  (name) => {
    const listing = execFileSync(jdk!.javac.replace(/javac(?=(\.exe)?$)/, "javap"), [name], { encoding: "utf8" });
    const listed = [...listing.matchAll(/^ +public .* (\w+)\(/gm)].map((match) => match[1]);
    expect(library.find(name)?.methods.map((method) => method.name)).toEqual(listed);
  },
);
