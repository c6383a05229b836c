/** The panel's page in VS Code. */
import type { PinnedPlace, ToPanel } from "../../server/src/protocol/messages";
import { createPanel, type Remembered } from "./panel";

/** It outlives the page, when the panel is hidden or the window is reloaded. */
interface Saved extends Remembered {
  pinnedAt?: PinnedPlace;
}

const host = acquireVsCodeApi<Saved>();
const save = (changes: Saved): void => host.setState({ ...host.getState(), ...changes });
const panel = createPanel({
  send: (message) => host.postMessage(message),
  remembered: host.getState(),
  save,
  canPin: true,
  cursorLegend: "cursor",
});
document.body.append(Object.assign(panel.element, { role: "main" }));

window.addEventListener("message", ({ data: message }: MessageEvent<ToPanel>) => {
  if (message.type === "pinned") save({ pinnedAt: message.place });
  panel.receive(message);
});
host.postMessage({ type: "ready", pinnedAt: host.getState()?.pinnedAt });
