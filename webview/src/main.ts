import type { FromPanel, ToPanel } from "../../server/src/protocol/messages";
import { createAffinitySection } from "./affinity/section";
import { createChainSection } from "./chain/section";
import "./panel.css";
import type { Reveal } from "./section";

const host = acquireVsCodeApi();
const send = (message: FromPanel): void => host.postMessage(message);
const reveal: Reveal = (source) => send({ type: "reveal", ...source });

const chain = createChainSection(reveal);
const affinity = createAffinitySection(reveal);
document.body.append(chain.element, affinity.element);

/** Asking for the affinity gives it the whole panel, until there is a chain to show. */
let isChainSetAside = false;

window.addEventListener("message", ({ data: message }: MessageEvent<ToPanel>) => {
  switch (message.type) {
    case "chain":
      if (isChainSetAside && "method" in message.view) {
        isChainSetAside = false;
        chain.setExpanded(true);
        affinity.setAlone(false);
      }
      return chain.show(message.view, message.cursor);
    case "affinity":
      return affinity.show(message.view, message.cursor);
    case "expand":
      isChainSetAside = message.section === "affinity";
      chain.setExpanded(!isChainSetAside);
      if (isChainSetAside) affinity.setExpanded(true);
      affinity.setAlone(isChainSetAside);
  }
});
send({ type: "ready" });
