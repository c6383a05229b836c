import type { Output, Pieces } from "./output";

export async function* formatJson(output: Output): Pieces {
  const [classes, hotSpots] = [output.classes(), output.hotSpots()];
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
  const lists = { ...(await output.advice), hotSpots: await hotSpots };
  yield `],${JSON.stringify({ ...lists, basis: output.basis, problems: output.problems() }).slice(1)}\n`;
}
