/** The report's lists: the open class's methods, the hot spots, every class, and what could not be analysed. */
import type { Location } from "../../../server/src/protocol/findings";
import { HOT_SPOT_LISTS, type HotSpots, listsOf } from "../../../server/src/protocol/hot-spots";
import type { PackedClass, ReportData, ReportedClass } from "../../../server/src/protocol/pages";
import { percent } from "../../../server/src/present/notation";
import type { MethodReport } from "../../../server/src/protocol/report";
import { counted } from "../../../server/src/present/wording";
import { button, element, replaceKeepingFocus } from "../dom";
import { includesQuery } from "../section/table";

const MAX_CLASSES_LISTED = 100;

interface Opener {
  openAt: (location: Location) => void;
  openClass: (packed: PackedClass) => void;
  openMethod: (opened: ReportedClass, method: MethodReport) => void;
}

export interface Navigation {
  element: HTMLElement;
  showClass: (opened: ReportedClass, current: MethodReport | undefined) => void;
}

function entry(label: string, detail: string, pick: () => void): HTMLElement {
  return button("entry", pick, element("span", "label", label), element("span", "detail", detail));
}

function group(title: Node | string, open: boolean, ...children: Node[]): HTMLElement {
  return Object.assign(element("details", "", element("summary", "", title), ...children), { open });
}

function hotSpotGroups(spots: HotSpots, { openAt }: Opener): HTMLElement[] {
  const lists = listsOf(spots).filter((list) => spots[list]);
  return lists.map((list) => {
    const { title, whenEmpty } = HOT_SPOT_LISTS[list];
    const entries = (spots[list] ?? []).map((spot) => {
      const detail = list === "findings" || list === "leads" ? `${spot.figures}: ${spot.explanation}` : spot.figures;
      return Object.assign(
        entry(spot.label, detail, () => openAt(spot)),
        { title: spot.explanation },
      );
    });
    return group(
      `${title} (${entries.length})`,
      list === lists[0],
      ...(entries.length > 0 ? entries : [element("p", "", whenEmpty)]),
    );
  });
}

function classGroup(classes: PackedClass[], { openClass }: Opener): HTMLElement {
  const query = Object.assign(document.createElement("input"), {
    placeholder: "Class name",
    ariaLabel: "Find a class",
  });
  const list = element("div", "");
  function filter(): void {
    const found = classes.filter(({ name, label }) => includesQuery(`${name} ${label}`, query.value.trim()));
    const entries = found
      .slice(0, MAX_CLASSES_LISTED)
      .map((each) => entry(each.label, each.file, () => openClass(each)));
    const rest = found.length - entries.length;
    const note = found.length === 0 ? "No class has that name." : rest > 0 ? `Search to see ${rest} more.` : undefined;
    list.replaceChildren(...entries, ...(note ? [element("p", "", note)] : []));
  }
  query.addEventListener("input", filter);
  filter();
  return group(`All classes (${classes.length})`, false, query, list);
}

export function createNavigation({ title, hotSpots, classes, problems }: ReportData, opener: Opener): Navigation {
  const methodsTitle = element("span", "", "Methods");
  const methods = element("div", "");
  const problemLines = problems.map(({ file, line, message }) => element("p", "", `${file}:${line}: ${message}`));
  const root = element(
    "nav",
    "",
    element("h1", "", `OOPredictor: ${title}`),
    ...(hotSpots ? hotSpotGroups(hotSpots, opener) : []),
    classGroup(classes, opener),
    group(methodsTitle, true, methods),
    ...(problems.length > 0 ? [group(counted(problems.length, "problem"), false, ...problemLines)] : []),
  );

  function showClass(opened: ReportedClass, current: MethodReport | undefined): void {
    methodsTitle.textContent = `Methods of ${opened.report.label}`;
    const entries = opened.methods.map((method) => {
      const detail = `chase depth ${method.chaseDepth}, predictability ${percent(method.predictability)}`;
      const created = entry(method.label, detail, () => opener.openMethod(opened, method));
      return Object.assign(created, { ariaCurrent: String(method === current) });
    });
    replaceKeepingFocus(methods, ...(entries.length > 0 ? entries : [element("p", "", "None accesses a field.")]));
  }
  return { element: root, showClass };
}
