/** The HTML report's page: lists on one side, and the panel on the other. */
import type { Location } from "../../../server/src/protocol/findings";
import {
  type PackedClass,
  REPORT_DATA_ID,
  type ReportData,
  type ReportedClass,
} from "../../../server/src/protocol/pages";
import { classAt, methodAt } from "../../../server/src/protocol/lookup";
import { type Export, exportFileName, type FromPanel } from "../../../server/src/protocol/messages";
import type { MethodReport } from "../../../server/src/protocol/report";
import { element } from "../dom";
import { createPanel } from "../panel";
import { createNavigation } from "./navigation";
import "./report.css";

const data = JSON.parse(document.getElementById(REPORT_DATA_ID)!.textContent) as ReportData;
const bytesOf = (base64: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));

async function unpack({ packed }: PackedClass): Promise<ReportedClass> {
  const stream = new Blob([bytesOf(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return (await new Response(stream).json()) as ReportedClass;
}

function download(exported: Export): void {
  const { format, content } = exported;
  const href = URL.createObjectURL(new Blob([format === "png" ? bytesOf(content) : content]));
  Object.assign(document.createElement("a"), { href, download: exportFileName(exported) }).click();
  URL.revokeObjectURL(href);
}

function take(message: FromPanel): void {
  if (message.type === "export") download(message);
  if (message.type !== "reveal") return;
  const location = { file: message.uri, ...message.span };
  place.textContent = `${location.file}:${location.line}`;
  if (!message.keepsChain) void openAt(location);
}

const panel = createPanel({ send: take });
const place = Object.assign(element("footer", "place"), { ariaLive: "polite" });
const navigation = createNavigation(data, {
  openAt: (location) => void openAt(location),
  openClass: (packed) => void unpack(packed).then((opened) => show(opened, undefined)),
  openMethod: show,
});
document.body.append(navigation.element, element("div", "views", panel.element, place));

function show(opened: ReportedClass, method: MethodReport | undefined, at?: Location): void {
  const { report } = opened;
  const cursor = at && { uri: at.file, position: at };
  const files = [report.file, ...(method?.calls.flatMap(({ target }) => target?.file ?? []) ?? [])];
  const uris = Object.fromEntries(files.map((file) => [file, file]));
  const view = method
    ? { method, fields: data.fields, uris }
    : { empty: "Choose a method in the list to see its chain." };
  panel.receive({ type: "expand", section: method ? "chain" : "affinity" });
  panel.receive({ type: "chain", view, cursor });
  panel.receive({ type: "affinity", view: { report, partial: false }, uri: report.file, cursor });
  place.textContent = `${report.file}:${(at ?? method ?? report.nameSpan).line}`;
  navigation.showClass(opened, method);
}

async function openAt(location: Location): Promise<void> {
  const packed = classAt({ classes: data.classes.filter(({ file }) => file === location.file) }, location);
  if (!packed) return void (place.textContent = `${location.file}:${location.line} is not in this report.`);
  const opened = await unpack(packed);
  show(opened, methodAt(opened, location), location);
}

const [firstChase, firstClass] = [data.hotSpots?.chases.at(0), data.classes.at(0)];
if (firstChase) void openAt(firstChase);
else if (firstClass) void unpack(firstClass).then((opened) => show(opened, opened.methods.at(0)));
else
  for (const type of ["chain", "affinity"] as const)
    panel.receive({ type, view: { empty: "No class has a field or an access." } });
