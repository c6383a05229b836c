/** A half-typed edit costs only its own member, in any style of indentation. */
import { describe, expect, test } from "vitest";
import { analyzeAllFields, methodNamed, wordsOf } from "../chains/describe";

const TEMPLATE = `package p;
class T {
    int a;
    void before() {
        if (a > 0) {
            a = 0;
        }
    }
    void edited(int n) {
        n++;
        «body»
        n--;
    }
    «member»
    void after() {
        b = a;
    }
    /** A later comment. */
    @Deprecated
    int b;
    static class Inner {
        String c;
        T nested(T t) {
            c = "" + t.b;
            return t;
        }
    }
    int last() {
        return b;
    }
}
class U {
    int outside(T t) {
        return t.a;
    }
}
`;
const OTHERS = {
  "p.T#before": "a a=",
  "p.T#after": "a b=",
  "p.T$Inner#nested": "b c=",
  "p.T#last": "b",
  "p.U#outside": "a",
};

const STYLES: Record<string, (text: string) => string> = {
  "four spaces": (text) => text,
  "two spaces": (text) => text.replaceAll("    ", "  "),
  tabs: (text) => text.replaceAll("    ", "\t"),
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  Allman: (text) => text.replace(/^( *)(\S.*) \{$/gm, "$1$2\n$1{"),
  unindented: (text) => text.replace(/^ +/gm, ""),
};

const IN_BODY = [
  "if (n > 0) {",
  "for (;;) { while (true) {",
  "}",
  "} else {",
  "if (n > 0",
  "foo(n, bar(",
  "n);",
  "int[] x = { 1,",
  "x[n",
  "n = this.;",
  "n = ;",
  'String s = "abc { ;',
  `String s = "${"\\1".repeat(60)}`,
  "char c = '{",
  'String s = """',
  "Runnable r = () -> {",
  "Object o = new Object() {",
  "switch (n) { case",
  "try {",
  "class Local {",
  "@SuppressWarnings(",
  "n = #;",
];

const AS_MEMBER = [
  "}",
  "{",
  "public",
  "private int",
  "int half",
  "int half =",
  "int half = foo(1,",
  "int[] half = {",
  'String half = "abc',
  "java.util.List<",
  "java.util.Map<String, T> half = new java.util.HashMap<",
  "Runnable half = () -> {",
  "void",
  "void half(",
  "void half(int n,",
  "void half()",
  "void half() {",
  "void half(int n {",
  "void half() throws",
  "<X extends",
  "T(",
  "@",
  "@SuppressWarnings(",
  '@SuppressWarnings({ "a",',
  "class",
  "class Half",
  "class Half extends",
  "record Half(int x",
];

function check(style: string, slot: "body" | "member", typed: string): void {
  const source = STYLES[style](TEMPLATE.replace(`«${slot}»`, () => typed).replace(/«.*»/, ""));
  const { methods, problems } = analyzeAllFields(source);
  const found = Object.fromEntries(methods.map((method) => [`${method.class}#${method.name}`, wordsOf(method)]));
  expect(found).toMatchObject(slot === "member" ? { ...OTHERS, "p.T#edited": "" } : OTHERS);
  // A lone modifier joins the next member, and is valid there.
  expect(new Set(problems.map(({ kind }) => kind))).toEqual(new Set(typed === "public" ? [] : ["syntax"]));
}

describe.each(Object.keys(STYLES))("%s", (style) => {
  test.each(IN_BODY)("in a body: %s", (typed) => check(style, "body", typed));
  // With no indentation, nothing tells that the members after an unclosed class are not its own.
  const members = style === "unindented" ? AS_MEMBER : [...AS_MEMBER, "class Half {", "enum Half { A,"];
  test.each(members)("as a member: %s", (typed) => check(style, "member", typed));
});

describe.each([
  ["as the first member", "    int a;"],
  ["before a method", "    void after() {"],
  ["before an annotated field", "    /** A later comment. */"],
  ["before a nested class", "    static class Inner {"],
  ["as the first member of a nested class", "        String c;"],
  ["in a nested class", "        T nested(T t) {"],
])("at the left edge, %s", (_, below) => {
  // These two have a meaning there: the end of the class, and an annotation named by the next word.
  test.each(AS_MEMBER.filter((typed) => typed !== "}" && typed !== "@"))("%s", (typed) => {
    const source = TEMPLATE.replace(/«.*»/g, "").replace(below, () => `${typed}\n${below}`);
    const { methods } = analyzeAllFields(source);
    const found = Object.fromEntries(methods.map((method) => [`${method.class}#${method.name}`, wordsOf(method)]));
    expect(found).toMatchObject(OTHERS);
  });
});

test.each([
  ["a constructor", "T(int n) { a = n; }", "T#<init>"],
  ["a generic method", "<X> void m(X x) { a = 1; }", "T#m"],
  ["several fields", "int b[], c = (a = 1);", "T#<init>"],
])("a half-typed header that is indented less leaves %s below it whole", (_, member, name) => {
  const { methods } = analyzeAllFields(`class T {\n    int a;\n  void half(int n,\n    ${member}\n}`);
  expect(wordsOf(methodNamed({ methods }, name))).toMatch(/^a=/);
});

test.each([
  [
    "a comment that nothing closes",
    "class T {\n  void m() {\n    /* half\n  }\n  int a = 1;\n}",
    3,
    /comment is not closed/,
  ],
  ["a class that lacks its brace", "class T {\n  int a = 1;\n", 1, /'}' is missing/],
  [
    "an annotation that a later parenthesis would close",
    "class T {\n  @A(\n  void m() { f() ) }\n  int a = 1;\n}",
    2,
    /unexpected '\('/,
  ],
  [
    "an unclosed method in a local class",
    "class T {\n  int a = 1;\n  void m() { class L { void n() { {\n}",
    3,
    /'}' is missing/,
  ],
  ["half an import", "import java.util.\nclass T {\n  int a = 1;\n}", 2, /unexpected/],
  ["half an extends", "class T extends {\n  int a = 1;\n}", 1, /unexpected '{'/],
  ["a field that lacks its semicolon", "class T {\n  int a = 1\n  void m() {}\n}", 3, /unexpected 'void'/],
  ["a brace after the class", "class T {\n  int a = 1;\n}\n}", 4, /unexpected '}'/],
  ["an empty, unclosed body", "class T {\n  void m() {\n  int a = 1;\n}", 2, /'}' is missing/],
  ["half a list of constants", "class T {\n  enum E { A,\n  Object a = 1;\n}", 2, /'}' is missing/],
])("%s", (_, source, line, message) => {
  const { methods, problems } = analyzeAllFields(source);
  expect(wordsOf(methodNamed({ methods }, "T#<init>"))).toBe("a=");
  expect(problems[0]).toMatchObject({ kind: "syntax", line, message: expect.stringMatching(message) });
});
