import type { Output, Pieces } from "./output";

export async function* formatJson(output: Output): Pieces {
  const classes = output.classes();
  yield '{"version":1,"methods":[';
  let separator = "";
  for await (const { bytes } of output.methods("json")) {
    if (bytes.length === 0) continue;
    yield separator;
    yield bytes;
    separator = ",";
  }
  yield '],"classes":[';
  for (const [index, each] of (await classes).entries()) yield (index > 0 ? "," : "") + JSON.stringify(each);
  yield `],${JSON.stringify({ ...(await output.advice), problems: output.problems() }).slice(1)}\n`;
}
