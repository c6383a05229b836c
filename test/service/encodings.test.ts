/** However a file was saved, it gives the same results at the same positions. */
import path from "node:path";
import { expect, test } from "vitest";
import { analyzeFolder } from "../../server/tools/support/analyze";
import { accessesOf, methodNamed } from "../chains/describe";
import { SETTINGS, startSession, temporaryFolder } from "../fixtures/workspace";

const ASCII = `class T { Object a, b; void m() { a = """
\t  two \\
  lines""";
  // oopredict: 0.25
\tif (/* e */ a != "ee") b = null;
} }
`;
const POSITIONS = ["a 1:35", "a 5:14", "b 5:25"];

const TEXTS: Record<string, string> = {
  LF: ASCII,
  CRLF: ASCII.replaceAll("\n", "\r\n"),
  CR: ASCII.replaceAll("\n", "\r"),
  mixed: ASCII.replace("\n", "\r").replace(";\n", ";\r\n"),
  "two UTF-16 units": ASCII.replace('"ee"', '"😀"').replace("/* e */", "/* é */"),
  "separators that end no line": ASCII.replace('"ee"', '"\u2028\u0085"').replace("/* e */", "/* \f */"),
};

function check(methods: Parameters<typeof methodNamed>[0]["methods"]): void {
  const method = methodNamed({ methods }, "m");
  expect(accessesOf(method).map(({ field, line, column }) => `${field} ${line}:${column}`)).toEqual(POSITIONS);
  expect(method).toMatchObject({ line: 1, endLine: 6, paths: [{ p: 0.75 }, { p: 0.25 }] });
}

test("on disk", async () => {
  const saved = { ...TEXTS, BOM: `\uFEFF${ASCII}`, latin1: Buffer.from(ASCII.replace("/* e", "/* é"), "latin1") };
  const { root } = temporaryFolder(
    Object.fromEntries(Object.entries(saved).map(([name, text]) => [`${name}/T.java`, text])),
  );
  const result = await analyzeFolder(root, { settings: SETTINGS });
  expect(result.problems).toEqual([]);
  for (const name of Object.keys(saved)) {
    check(result.methods.filter(({ file }) => file === path.join(root, name, "T.java")));
  }
});

test("in the editor", async () => {
  const { session } = startSession([]);
  for (const text of Object.values(TEXTS)) {
    session.setText("untitled:T", text);
    check((await session.report("untitled:T"))!.methods);
  }
});

test("names outside ASCII resolve across files, and what is not UTF-8 says so", async () => {
  const { root } = temporaryFolder({
    "größe/木.java": "package größe; public class 木 { public 木 根; }",
    "User.java": "import größe.木; class User { Object m(木 t) { return t.\\u6839; } }",
    "Latin.java": Buffer.from("class Latin { int größe; }", "latin1"),
    "Wide.java": Buffer.from("\uFEFFclass Wide {}", "utf16le"),
  });
  const result = await analyzeFolder(root, { settings: SETTINGS });
  expect(accessesOf(methodNamed(result, "m"))).toMatchObject([
    { class: "größe.木", field: "根", column: 55, length: 6 },
  ]);
  expect(result.problems.map(({ file, message }) => `${path.basename(file)} ${message}`)).toEqual([
    expect.stringMatching(/^Latin.*as UTF-8/),
    expect.stringMatching(/^Wide.*as UTF-8/),
  ]);
});
