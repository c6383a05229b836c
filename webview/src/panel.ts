/** A chain above an affinity graph. The editor and the HTML report each give it a page. */
import "./panel.css";
import type { ChainView, FromPanel, Section, ToPanel } from "../../server/src/protocol/messages";
import type { FieldName } from "../../server/src/protocol/report";
import { createAffinitySection } from "./affinity/section";
import { createChainSection, type UnfoldedCalls } from "./chain/section";
import { element, toggleButton } from "./dom";
import type { SectionHost, SectionState } from "./section/section";

/** What outlives the page. */
export interface Remembered extends Partial<Record<Section, SectionState>> {
  unfoldedCalls?: UnfoldedCalls;
  /** The ids of the open parts below the affinity graph. */
  openParts?: string[];
  /** Asking for the affinity gives it the whole panel, until there is a chain to show. */
  aside?: {
    isChainSetAside: boolean;
    /** The method whose chain does not end that, or `true` for the one at the next cursor. */
    ignored?: string | boolean;
  };
}

interface PanelHost {
  send: (message: FromPanel) => void;
  remembered?: Remembered;
  save?: (changes: Remembered) => void;
  canPin?: boolean;
  /** What the mark at a message's `cursor` means to the reader. */
  cursorLegend: string;
}

export interface Panel {
  element: HTMLElement;
  receive: (message: ToPanel) => void;
  clearSelection: () => void;
}

const methodOf = (view: ChainView): string | undefined =>
  "method" in view ? `${view.method.file} ${view.method.label}` : undefined;

export function createPanel({ send, remembered, save, canPin, cursorLegend }: PanelHost): Panel {
  const hostOf = (section: Section): SectionHost => ({
    reveal: (source) => send({ type: "reveal", ...source }),
    export: (exported) => send({ type: "export", ...exported }),
    state: remembered?.[section],
    save: (state) => save?.({ [section]: state }),
  });
  const pin = toggleButton("Pin", "Stay on this method and class when the cursor moves", (isPinned) =>
    send({ type: "pin", isPinned }),
  );
  let { isChainSetAside, ignored } = remembered?.aside ?? { isChainSetAside: false };
  const chain = createChainSection({
    ...hostOf("chain"),
    action: canPin ? pin.element : undefined,
    cursorLegend,
    unfoldedCalls: remembered?.unfoldedCalls,
    saveUnfolded: (unfoldedCalls) => save?.({ unfoldedCalls }),
  });
  const affinity = createAffinitySection({
    ...hostOf("affinity"),
    isAlone: isChainSetAside,
    openParts: remembered?.openParts,
    saveOpenParts: (openParts) => save?.({ openParts }),
    select(field: FieldName | undefined) {
      chain.light(field);
      send({ type: "select", field });
    },
  });

  function setAside(isAside: boolean): void {
    isChainSetAside = isAside;
    save?.({ aside: { isChainSetAside, ignored } });
    chain.setExpanded(!isAside);
    if (isAside) affinity.setExpanded(true);
    affinity.setAlone(isAside);
  }

  function receive(message: ToPanel): void {
    switch (message.type) {
      case "chain":
        if (ignored === true) {
          ignored = methodOf(message.view);
          save?.({ aside: { isChainSetAside, ignored } });
        }
        if (isChainSetAside && "method" in message.view && methodOf(message.view) !== ignored) setAside(false);
        return chain.show(message.view, message.cursor);
      case "affinity":
        return affinity.show(message);
      case "uses":
        return affinity.showUses(message.field, message.uses);
      case "pinned":
        return pin.set(message.place !== undefined);
      case "expand":
        ignored = message.keepsChainAside;
        setAside(message.section === "affinity");
    }
  }
  return {
    element: element("div", "panel", chain.element, affinity.element),
    receive,
    clearSelection: affinity.forget,
  };
}
