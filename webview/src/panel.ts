/** A chain above an affinity graph. The editor and the HTML report each give it a page. */
import "./panel.css";
import type { ChainView, FromPanel, Section, ToPanel } from "../../server/src/protocol/messages";
import type { FieldName } from "../../server/src/protocol/report";
import { createAffinitySection } from "./affinity/section";
import { createChainSection } from "./chain/section";
import { element, toggleButton } from "./dom";
import type { SectionHost, SectionState } from "./section/section";

export type Remembered = Partial<Record<Section, SectionState>>;

interface PanelHost {
  send: (message: FromPanel) => void;
  remembered?: Remembered;
  save?: (changes: Remembered) => void;
  canPin?: boolean;
}

export interface Panel {
  element: HTMLElement;
  receive: (message: ToPanel) => void;
}

const methodOf = (view: ChainView): string | undefined =>
  "method" in view ? `${view.method.file} ${view.method.label}` : undefined;

export function createPanel({ send, remembered, save, canPin }: PanelHost): Panel {
  const hostOf = (section: Section): SectionHost => ({
    reveal: (source) => send({ type: "reveal", ...source }),
    export: (exported) => send({ type: "export", ...exported }),
    state: remembered?.[section],
    save: (state) => save?.({ [section]: state }),
  });
  const pin = toggleButton("Pin", "Stay on this method and class when the cursor moves", (isPinned) =>
    send({ type: "pin", isPinned }),
  );
  const chain = createChainSection({ ...hostOf("chain"), action: canPin ? pin.element : undefined });
  const affinity = createAffinitySection(hostOf("affinity"), (field: FieldName | undefined) => {
    chain.light(field);
    send({ type: "select", field });
  });
  /** Asking for the affinity gives it the whole panel, until there is a chain to show. */
  let isChainSetAside = false;
  /** The method whose chain does not end that, or `true` for the one at the next cursor. */
  let ignored: string | boolean | undefined;

  function receive(message: ToPanel): void {
    switch (message.type) {
      case "chain":
        if (ignored === true) ignored = methodOf(message.view);
        if (isChainSetAside && "method" in message.view && methodOf(message.view) !== ignored) {
          isChainSetAside = false;
          chain.setExpanded(true);
          affinity.setAlone(false);
        }
        return chain.show(message.view, message.cursor);
      case "affinity":
        return affinity.show(message);
      case "uses":
        return affinity.showUses(message.field, message.uses);
      case "pinned":
        return pin.set(message.place !== undefined);
      case "expand":
        isChainSetAside = message.section === "affinity";
        ignored = message.keepsChainAside;
        chain.setExpanded(!isChainSetAside);
        if (isChainSetAside) affinity.setExpanded(true);
        affinity.setAlone(isChainSetAside);
    }
  }
  return { element: element("main", "panel", chain.element, affinity.element), receive };
}
