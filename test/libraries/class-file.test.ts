import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { readModuleInfo } from "../../server/src/symbols/class-file/module-info";
import { ClassFileError, readClassFile } from "../../server/src/symbols/class-file/read";
import { parseFieldSignature } from "../../server/src/symbols/class-file/signatures";
import { Flag } from "../../server/src/syntax/flags";
import { unpackClass } from "../../server/src/project/libraries/jdk-format";
import { packClass } from "../../server/tools/pack-class";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { compile, scratchFolder } from "./compiled";

const SOURCES = {
  "module-info.java": `module m { requires transitive java.sql; requires java.xml; exports p; exports q to java.xml; }`,
  "q/Größe.java": `package q; public class Größe { int 𝒙; }`,
  "p/Tree.java": String.raw`package p;
    import java.util.*;
    @SuppressWarnings("unchecked")
    public abstract class Tree<K extends Comparable<? super K>, V> extends AbstractList<V> implements Cloneable {
      transient volatile Tree<K, V>.Node<String> root;
      protected Map.Entry<?, ? extends int[]>[] entries;
      static { assert true : System.out; }
      public <T extends Object & Runnable> T run(K key, T... tasks) throws Exception { Runnable r = () -> {}; return null; }
      public synchronized native int count(long[][] sizes);
      public String toString() { return new Object() { public String toString() { return "" + root; } }.toString(); }
      private class Node<X> { Node(int depth) { root = null; } Node(X x, Tree<K, V> other) {} }
      protected static final class Key implements Comparable<Key> { Key(Tree t) {} public int compareTo(Key k) { return 0; } }
      enum Colour { RED(1) {}, BLACK(2); Colour(int shade) {} }
      record Pair<A>(A first, int... rest) {}
      @interface Mark { int value(); }
    }
    class Constants {
      static final boolean YES = true, NO = false;
      static final char LETTER = '\uffff';
      static final byte SMALL = -3;
      static final long BIG = Long.MIN_VALUE + 1;
      static final float THIRD = 0.1f;
      static final double ZERO = -0.0, NAN = 0.0 / 0;
      static final String TEXT = "\ufeffa\0é😀";
      final int instance = 7;
      static int notFinal = 1;
      static final Object notConstant = "x";
    }`,
};

const binary = (name: string, ...args: object[]) => ({ kind: "binary", name, ...(args.length > 0 && { args }) });
const named = (name: string) => ({ kind: "named", name });
const primitive = (name: string) => ({ kind: "primitive", name });
const array = (element: object) => ({ kind: "array", element });

const jdk = toolOrSkip("The class-file reader's tests", () => requireJdk(25));
const folder = scratchFolder();

describe.skipIf(!jdk)("a class that javac compiled", () => {
  let files: Record<string, Buffer>;
  beforeAll(() => void (files = compile(jdk!, folder, SOURCES)));
  const read = (name: string) => readClassFile(files[`${name}.class`]);
  const constructors = (name: string) =>
    read(name)
      .methods.filter((method) => method.name === "<init>")
      .map((method) => method.parameters);

  test("has its type parameters, supertypes and member classes", () => {
    const tree = read("p/Tree");
    expect(tree).toMatchObject({ name: "p.Tree", simpleName: "Tree", flags: Flag.public | Flag.abstract });
    expect(tree.typeParameters).toEqual([
      { name: "K", bounds: [binary("java.lang.Comparable", { kind: "wildcard", super: named("K") })] },
      { name: "V", bounds: [] },
    ]);
    expect(tree.superclass).toEqual(binary("java.util.AbstractList", named("V")));
    expect(tree.interfaces).toEqual([binary("java.lang.Cloneable")]);
    expect(tree.memberClasses.sort()).toEqual(["Colour", "Key", "Mark", "Node", "Pair"]);
  });

  test("has its declared fields, and a transient one is not varargs", () => {
    const tree = binary("p.Tree", named("K"), named("V"));
    const wildcards = [{ kind: "wildcard" }, { kind: "wildcard", extends: array(primitive("int")) }];
    expect(read("p/Tree").fields).toEqual([
      {
        name: "root",
        flags: Flag.volatile,
        type: { ...binary("p.Tree$Node", binary("java.lang.String")), outer: tree },
      },
      { name: "entries", flags: Flag.protected, type: array(binary("java.util.Map$Entry", ...wildcards)) },
    ]);
    expect(read("p/Tree$Node").fields).toEqual([]);
  });

  test("has its declared methods, with no lambda, bridge or static initialiser", () => {
    const { methods } = read("p/Tree");
    expect(methods.map(({ name }) => name)).toEqual(["<init>", "run", "count", "toString"]);
    expect(methods[1]).toEqual({
      name: "run",
      flags: Flag.public | Flag.varargs,
      typeParameters: [{ name: "T", bounds: [binary("java.lang.Object"), binary("java.lang.Runnable")] }],
      parameters: [named("K"), array(named("T"))],
      result: named("T"),
    });
    expect(methods[2]).toMatchObject({ flags: Flag.public | Flag.native, result: primitive("int") });
    expect(read("p/Tree$Key").methods.map(({ name }) => name)).toEqual(["<init>", "compareTo"]);
  });

  test.each([
    ["p/Tree$Node", "Node", "class", Flag.private, "p.Tree"],
    ["p/Tree$Key", "Key", "class", Flag.protected | Flag.static | Flag.final, "p.Tree"],
    ["p/Tree$Colour", "Colour", "enum", Flag.static, "p.Tree"],
    ["p/Tree$Pair", "Pair", "record", Flag.static | Flag.final, "p.Tree"],
    ["p/Tree$Mark", "Mark", "interface", Flag.static | Flag.abstract, "p.Tree"],
    ["p/Tree$1", "", "class", 0, undefined],
    ["p/Tree$Colour$1", "", "class", Flag.final, undefined],
  ])("%s has the name, kind and modifiers of its source", (file, ...expected) => {
    const { simpleName, kind, flags, outer } = read(file);
    expect([simpleName, kind, flags, outer]).toEqual(expected);
  });

  test("lists only the declared parameters of constructors", () => {
    const tree = binary("p.Tree", named("K"), named("V"));
    expect(constructors("p/Tree$Node")).toEqual([[primitive("int")], [named("X"), tree]]);
    expect(constructors("p/Tree$Key")).toEqual([[binary("p.Tree")]]);
    expect(constructors("p/Tree$Colour")).toEqual([[primitive("int")]]);
    expect(constructors("p/Tree$Pair")).toEqual([[named("A"), array(primitive("int"))]]);
  });

  test("has the values of its constant variables", () => {
    expect(Object.fromEntries(read("p/Constants").fields.map(({ name, constant }) => [name, constant]))).toEqual({
      YES: true,
      NO: false,
      LETTER: 65535,
      SMALL: -3,
      BIG: -9223372036854775807n,
      THIRD: Math.fround(0.1),
      ZERO: -0,
      NAN: NaN,
      TEXT: "\ufeffa\0é😀",
      instance: 7,
    });
  });

  test("keeps names outside ASCII", () => {
    const file = Object.keys(files).find((name) => name.startsWith("q/"))!;
    expect(readClassFile(files[file])).toMatchObject({ name: "q.Größe", fields: [{ name: "𝒙" }] });
  });

  test("describes a module", () => {
    const info = readModuleInfo(files["module-info.class"]);
    expect(info).toEqual({ name: "m", exports: ["p"], requiresTransitive: ["java.sql"] });
  });

  test("survives the format of the JDK's signatures", () => {
    for (const declaration of Object.values(files).map(readClassFile)) {
      const stored = JSON.parse(JSON.stringify(packClass(declaration)));
      expect(unpackClass(declaration.name, stored)).toEqual(declaration);
    }
  });

  test("is rejected wherever it is cut", () => {
    const bytes = files["p/Tree.class"];
    for (let length = 0; length < bytes.length; length++) {
      expect(() => readClassFile(bytes.subarray(0, length))).toThrow(ClassFileError);
    }
  });

  test("is read or rejected, however it is mutated", () => {
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.property(fc.constantFrom(...Object.keys(files)), edits, (name, changes) => {
      const bytes = Uint8Array.from(files[name]);
      for (const [place, value] of changes) bytes[place % bytes.length] = value;
      try {
        (name === "module-info.class" ? readModuleInfo : readClassFile)(bytes);
      } catch (error) {
        expect(error).toBeInstanceOf(ClassFileError);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 10_000 });
  });
});

test.each([
  ["empty", ""],
  ["unclosed", "Ljava/util/List<TT;"],
  ["nameless", "L;"],
  ["too deep an array", `${"[".repeat(60_000)}I`],
  ["too deep in arguments", "La<".repeat(20_000)],
  ["too deep in inner classes", `La${".a".repeat(30_000)};`],
])("a signature that is %s is rejected", (_, signature) => {
  expect(() => parseFieldSignature(signature)).toThrow(ClassFileError);
});
