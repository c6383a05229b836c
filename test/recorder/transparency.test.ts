/** A recorded program does what it would have done anyway. */
import path from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { compile, jdks, methodOf, program, record, run, scratchFolder, tracesOf, writeSource } from "./support";

describe.for(jdks)("on JDK $version", (jdk) => {
  const folder = scratchFolder();
  const unchanged = (args: string[], options: string[] = []) => {
    const recorded = record(folder, [jdk.java, ...args], options, "typed in");
    expect(recorded.result).toEqual(run([jdk.java, ...args], { input: "typed in" }));
    return recorded;
  };
  const modules = path.join(folder, "modules");

  beforeAll(() => {
    const branches = "if (n == 1) n = field;\n".repeat(4000);
    const huge = `public class Huge {
      int field;
      int huge(int n) { ${branches} return n; }
      public static void main(String[] args) { System.out.println(new Huge().huge(1)); }
    }`;
    const walks = Array.from({ length: 200 }, (_, index) => `walk${index}()`);
    const body = "{ for (int i = 0; i < 300; i++) if (random.nextBoolean()) left = null; else right = null; }";
    const wide = `public class Wide {
      static final java.util.Random random = new java.util.Random(1);
      Object left, right;
      ${walks.map((walk) => `void ${walk} ${body}`).join("\n")}
      void all() { ${walks.join(";")}; }
      public static void main(String[] args) { for (int i = 0; i < 100; i++) new Wide().all(); }
    }`;
    const generated = [writeSource(folder, "Huge.java", huge), writeSource(folder, "Wide.java", wide)];
    compile(jdk, folder, [...["Awkward", "Loaders", "Threads"].map(program), ...generated]);
    const main = `package shop.app;
      public class Main {
        public static void main(String[] args) {
          System.out.println(new shop.application.Cart().owner + " " + Main.class.getModule());
          System.out.println(Object.class.getModule().isExported("jdk.internal.misc", Main.class.getModule()));
          System.out.println(java.util.spi.ToolProvider.findFirst("jar").get().name());
        }
      }`;
    compile(jdk, path.join(modules, "shop"), [
      writeSource(folder, "shop/module-info.java", "module shop {}"),
      writeSource(folder, "shop/Main.java", main),
      writeSource(folder, "shop/Cart.java", "package shop.application; public class Cart { public String owner; }"),
    ]);
  });

  it.for([
    ["exit", 7],
    ["throw", 1],
  ] as const)("keeps messages, stack traces, input and the exit code (%s)", ([ending, status]) => {
    const { result, recording } = unchanged(["-cp", folder, "Awkward", ending]);
    expect(result.status).toBe(status);
    expect(result.stderr).toContain('.next" is null');
    expect(result.stdout).toContain("overflowed\ntyped in");
    expect(recording.partial).toBe(false);
    expect(methodOf(recording, "Awkward.inHook").calls).toBe(1);
  });

  it("keeps them with --threads too", () => {
    expect(unchanged(["-cp", folder, "Awkward", "throw"], ["--threads"]).result.stderr).toContain('.next" is null');
  });

  it("keeps the program's threads as they were", () => {
    expect(unchanged(["-cp", folder, "Threads"]).result.stdout).toBe("1 Thread-0\n200000\n");
  });

  it("records a named module, and none of the JDK's", () => {
    const { recording } = unchanged(["-p", modules, "-m", "shop/shop.app.Main"]);
    const classes = new Set(recording.methods.map((method) => method.class));
    expect(classes).toEqual(new Set(["shop.app.Main", "shop.application.Cart"]));
  });

  it("records only the included package", () => {
    const { recording } = unchanged(["-p", modules, "-m", "shop/shop.app.Main"], ["--include", "shop.app"]);
    expect(new Set(recording.methods.map((method) => method.class))).toEqual(new Set(["shop.app.Main"]));
    expect(recording.fields).toMatchObject([
      { class: "java.lang.System", name: "out", kind: "static" },
      { class: "shop.application.Cart", name: "owner", reads: 1 },
    ]);
  });

  it("records in child-first and parentless loaders, and names a class whose loader hides the recorder", () => {
    const { recording, messages } = unchanged(["-cp", folder, "Loaders"]);
    expect(tracesOf(recording, "Loaders$Plugin.run")).toEqual(["state= return", "state= return"]);
    expect(recording.skipped).toEqual([{ class: "Loaders$Plugin", reason: "its class loader hides the recorder" }]);
    expect(messages).toContain("skipped Loaders$Plugin: its class loader hides the recorder");
  });

  it("shortens traces to fit a small heap", () => {
    const { recording } = unchanged(["-Xmx48m", "-cp", folder, "Wide"]);
    const traces = recording.methods.filter((method) => method.name.startsWith("walk")).flatMap((m) => m.traces);
    // An eighth of the heap is 314 bytes for each of these calls, and its two traces of 16 steps take 272.
    expect(traces).toHaveLength(200 * 100);
    expect(new Set(traces.map((trace) => `${trace.steps.length} ${trace.end}`))).toEqual(new Set(["16 cut"]));
  });

  it("leaves out only the method that would grow too large", () => {
    const { recording } = unchanged(["-cp", folder, "Huge"]);
    expect(recording.skipped).toEqual([{ class: "Huge", reason: "only its method huge, which would grow past 64 KB" }]);
    expect(recording.methods.map((method) => `${method.name} ${method.calls}`)).toEqual(["<init> 1", "main 1"]);
  });
});
