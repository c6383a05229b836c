/** VS Code provides it in every webview. */
declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

declare module "*.css";
