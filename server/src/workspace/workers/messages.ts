/** What the main thread and a worker say to each other. */
import type { Settings } from "../../protocol/settings";
import type { Detail } from "../engine/analyze-file";
import type { FileAnalysis } from "../engine/engine";
import type { Module } from "../project";

export interface Configuration {
  modules: Module[];
  settings: Settings;
}

export interface Job {
  file: string;
  detail: Detail;
  /** What has changed since the worker's last job. A file with no text is to be read from disk again. */
  configuration?: Configuration;
  texts: [file: string, text: string | undefined][];
}

export interface Analysis extends FileAnalysis {
  /** With the detail `report`, the methods come as JSON text instead: it is far cheaper to send, keep and print. */
  methodsJson?: string;
}
