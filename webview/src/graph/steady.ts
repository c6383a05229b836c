/**
 * Tells a graph why its box has changed. When new results add a note or a legend, in either section, no node may move on
 * the screen. When the user folds something or resizes the panel, graphs are fitted again.
 */
let frame: number | undefined;

/** Until the next frame has been laid out, and its resizes have been reported. */
export function keepGraphsInPlace(): void {
  releaseGraphs();
  frame = requestAnimationFrame(() => (frame = requestAnimationFrame(releaseGraphs)));
}

export function releaseGraphs(): void {
  if (frame !== undefined) cancelAnimationFrame(frame);
  frame = undefined;
}

export function areGraphsKeptInPlace(): boolean {
  return frame !== undefined;
}
