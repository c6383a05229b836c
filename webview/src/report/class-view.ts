/** One class: its findings and methods, beside the panel with its fields or with one method's chain. */
import { percent } from "../../../server/src/present/notation";
import { roughly } from "../../../server/src/present/wording";
import type { Location } from "../../../server/src/protocol/findings";
import { type Export, exportFileName, type FromPanel } from "../../../server/src/protocol/messages";
import type { ClassEntry, ReportData } from "../../../server/src/protocol/pages";
import type { MethodReport, Position } from "../../../server/src/protocol/report";
import { element, nameElement } from "../dom";
import { createPanel, type Remembered } from "../panel";
import { findingElement } from "./findings";
import { packageOf } from "./lists";
import { bytesOf, type OpenedClass } from "./parts";
import { addressOf, currentRoute, link, type Route, type Routes, signatureOf } from "./routes";

export interface ClassView {
  element: HTMLElement;
  /** Its element must be in the page, since a graph is drawn to fit. Returns the view's title. */
  show: (entry: ClassEntry, opened: OpenedClass, route: Route) => string;
}

interface ClassViewHost {
  /** From before the page was reloaded. */
  remembered?: Remembered;
  save: (changes: Remembered) => void;
}

function download(exported: Export): void {
  const { format, content } = exported;
  const href = URL.createObjectURL(new Blob([format === "png" ? bytesOf(content) : content]));
  Object.assign(document.createElement("a"), { href, download: exportFileName(exported) }).click();
  URL.revokeObjectURL(href);
}

function positionIn({ at, field }: Route, { report }: OpenedClass): Position | undefined {
  if (field !== undefined) return report.fields.find(({ name }) => name === field)?.nameSpan;
  const [line, column = 1] = at?.split(":").map(Number) ?? [];
  return line > 0 ? { line, column } : undefined;
}

export function createClassView(data: ReportData, routes: Routes, host: ClassViewHost): ClassView {
  const panel = createPanel({ ...host, send: take, cursorLegend: "the line that led here" });
  const [heading, side] = [element("div", "class-heading"), element("div", "class-side")];
  const place = Object.assign(element("p", "place"), { ariaLive: "polite" });
  const root = element("div", "class-view", heading, side, element("div", "views", panel.element, place));
  let shown: { entry: ClassEntry; hasMethod: boolean } | undefined;
  let isShowing = false;

  function reveal(target: Location, keepsChain: boolean): void {
    place.textContent = `${target.file}:${target.line}`;
    const route = routes.toPlace(target);
    // A step stays in its chain. With no chain, it is an inherited field.
    if (keepsChain && (shown?.hasMethod || route?.class === shown?.entry.name)) return;
    if (route) location.hash = addressOf(route);
    else place.append(" is not in this report.");
  }

  function take(message: FromPanel): void {
    if (message.type === "export") download(message);
    if (message.type === "reveal") reveal({ file: message.uri, ...message.span }, message.keepsChain === true);
    if (message.type === "select" && !isShowing && root.isConnected)
      history.replaceState(
        history.state,
        "",
        addressOf({ ...currentRoute(), at: undefined, field: message.field?.field }),
      );
  }

  function showSide(entry: ClassEntry, { methods }: OpenedClass): void {
    const advice = (["findings", "leads"] as const).flatMap((list) => {
      const own = data[list].filter((each) => each.class === entry.name && each.file === entry.file);
      const title = element("h2", "", list === "findings" ? "Findings" : "Leads");
      return own.length > 0 ? [title, ...own.map((each) => findingElement(each, routes))] : [];
    });
    const item = (route: Route, label: string, detail: string): HTMLElement =>
      element(
        "li",
        "",
        link(route, "entry", element("span", "code", nameElement(label)), element("small", "", detail)),
      );
    const items = methods.map((method) =>
      item(
        routes.toMethod(entry, method),
        method.label.startsWith(`${entry.label}.`) ? method.label.slice(entry.label.length + 1) : method.label,
        `chase depth ${roughly(method.chaseDepth)}, predictability ${percent(method.predictability)}`,
      ),
    );
    side.replaceChildren(
      ...advice,
      element("h2", "", "Methods"),
      items.length > 0 ? element("ul", "", ...items) : element("p", "quiet", "None touches memory."),
    );
    side.scrollTop = 0;
  }

  function markMethod(entry: ClassEntry, method: MethodReport | undefined): void {
    const address = method && addressOf(routes.toMethod(entry, method));
    for (const each of side.querySelectorAll<HTMLElement>(".entry")) {
      each.ariaCurrent = each.getAttribute("href") === address ? "page" : null;
      const top = each.ariaCurrent ? each.offsetTop - side.scrollTop : 0;
      if (top < 0 || top + each.offsetHeight > side.clientHeight) side.scrollTop += top - side.clientHeight / 2;
    }
  }

  function show(entry: ClassEntry, opened: OpenedClass, route: Route): string {
    const { report } = opened;
    const method = opened.methods.find((each) => signatureOf(each) === route.method);
    const position = positionIn(route, opened);
    const cursor = position && { uri: report.file, position };
    const files = [report.file, ...(method?.calls.flatMap(({ target }) => target?.file ?? []) ?? [])];
    const uris = Object.fromEntries(files.map((file) => [file, file]));

    const title = link(method && routes.toClass(entry), "code", nameElement(report.label));
    heading.replaceChildren(
      Object.assign(element("h1", "", title), { tabIndex: -1 }),
      element("small", "", packageOf(entry)),
      route.method && !method ? element("p", "note", `This report has no method ${route.method}.`) : "",
    );
    if (entry !== shown?.entry) showSide(entry, opened);
    markMethod(entry, method);
    place.textContent = `${report.file}:${(position ?? method?.nameSpan ?? method ?? report.nameSpan).line}`;
    root.classList.toggle("fields-only", !method);

    isShowing = true;
    // After a reload the panel is as it was left.
    if (shown ? shown.hasMethod !== !!method : !host.remembered)
      panel.receive({ type: "expand", section: method ? "chain" : "affinity" });
    shown = { entry, hasMethod: !!method };
    panel.clearSelection();
    panel.receive({ type: "chain", view: method ? { method, fields: data.fields, uris } : { empty: "" }, cursor });
    panel.receive({ type: "affinity", view: { report, partial: false }, uri: report.file, cursor });
    isShowing = false;
    return (method ?? report).label;
  }
  return { element: root, show };
}
