import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import type { Report } from "../../server/src/protocol/report";
import { javaFilesIn } from "../../server/tools/support/sources";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { analyse } from "../../server/tools/oracle/analysed";
import { compare } from "../../server/tools/oracle/compare";
import { type CompiledMethod, compiledMethods } from "../../server/tools/oracle/compiled";
import { SMALL_CORPUS } from "../../server/tools/oracle/corpora";
import { detailsOf } from "../../server/tools/oracle/details";

const jdk = toolOrSkip("The comparison with javac", () => requireJdk(25));

describe.skipIf(!jdk)("the small corpus", () => {
  let compiled: CompiledMethod[];
  beforeAll(() => {
    compiled = compiledMethods(SMALL_CORPUS, jdk!);
  });

  describe("as listed from bytecode", () => {
    const methodsOf = (className: string, name: RegExp): CompiledMethod[] =>
      compiled.filter((method) => method.class === className && name.test(method.name));

    test("names the declaring class, and inlines accessors", () => {
      expect(methodsOf("JdkFields$Tracked$Cursor", /bump/)[0].accesses).toEqual([
        "get JdkFields$Tracked$Cursor.this$1",
        "get java.util.AbstractList.modCount",
        "put java.util.AbstractList.modCount",
      ]);
    });

    test("has statics and elements, but not the stores that fill a new array", () => {
      expect(methodsOf("Memory", /fills|switches/).map(({ accesses }) => accesses)).toEqual([
        ["get Memory.size", ...["get", "get", "put", "put"].map((op) => `${op} element short[]`)],
        ["get static Memory$Side.RIGHT", "get element int[]"],
      ]);
    });

    test.each(["InnerClasses$Middle", "Captures$1Counter", "Enums$Operation"])(
      "has only the declared parameters for the constructors of %s",
      (className) => {
        expect(methodsOf(className, /<init>/).map(({ parameters }) => parameters)).toEqual([[], ["int"]]);
      },
    );

    test("has a lambda for each arrow, and none for method references", () => {
      const lambdas = compiled.filter(({ file, arrow }) => arrow && path.basename(file) === "Lambdas.java");
      expect(lambdas).toHaveLength(12);
    });
  });

  describe("as analysed", () => {
    let report: Report;
    beforeAll(() => {
      report = analyse(SMALL_CORPUS);
    });

    test("has no problems", () => {
      expect(report.problems).toEqual([]);
    });

    test.each(javaFilesIn(SMALL_CORPUS.sources).map((file) => path.basename(file)))("agrees on %s", (name) => {
      const inFile = ({ file }: { file: string }): boolean => path.basename(file) === name;
      const { scored, disagreements } = compare(compiled.filter(inFile), {
        ...report,
        methods: report.methods.filter(inFile),
      });
      expect(scored).toBeGreaterThan(0);
      expect(disagreements.length, `\n${detailsOf(disagreements)}\n`).toBe(0);
    });
  });
});
