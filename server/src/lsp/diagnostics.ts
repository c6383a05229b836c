import { type Connection, type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import { DIAGNOSTIC_SOURCE } from "../protocol/messages";
import type { Problem } from "../protocol/report";
import type { Service } from "../service/service";
import { describeProblem, rangeOf } from "./convert";
import type { OpenDocuments } from "./documents";
import { diagnosticOfFinding } from "./findings";

/** Long enough that a hint is not underlined, nor the whole file predicted, between two keystrokes. */
const DELAY_MS = 1000;

/** Syntax errors are left to the Java language server. */
const SEVERITIES: Partial<Record<Problem["kind"], DiagnosticSeverity>> = {
  hint: DiagnosticSeverity.Warning,
  limit: DiagnosticSeverity.Information,
};

export interface DiagnosticsPublisher {
  /** After an edit, which starts the delay anew. */
  schedule(uri: string): void;
  /** After new results, which may keep coming, and so put nothing off. */
  refresh(uri: string): void;
  clear(uri: string): void;
}

function diagnosticsOf(problem: Problem): Diagnostic[] {
  const severity = SEVERITIES[problem.kind];
  if (!severity) return [];
  return [
    { range: rangeOf(problem), severity, message: problem.message, code: problem.kind, source: DIAGNOSTIC_SOURCE },
  ];
}

export function createDiagnosticsPublisher(
  connection: Connection,
  service: Service,
  documents: OpenDocuments,
): DiagnosticsPublisher {
  const latestTimers = new Map<string, NodeJS.Timeout>();
  /** Those that have had their first diagnostics. */
  const published = new Set<string>();
  const logFailure = (error: unknown): void => connection.console.error(`No diagnostics: ${String(error)}`);

  async function publish(uri: string, timer: NodeJS.Timeout): Promise<void> {
    const own = await documents.fileOf(uri);
    const findings = (): Diagnostic[] =>
      service
        .findings()
        .filter(({ file }) => file === own)
        .map(diagnosticOfFinding);
    // The findings of a file that has just been opened are known, while its problems may take seconds.
    if (!published.has(uri) && latestTimers.has(uri) && findings().length > 0)
      await connection.sendDiagnostics({ uri, diagnostics: findings() });
    const problems = (typeof own === "string" && (await service.report(own))?.problems) || [];
    if (latestTimers.get(uri) !== timer) return;
    latestTimers.delete(uri);
    published.add(uri);
    for (const problem of problems) {
      if (problem.kind === "internal") connection.console.warn(describeProblem(problem));
    }
    const diagnostics = [...problems.flatMap(diagnosticsOf), ...findings()];
    await connection.sendDiagnostics({ uri, diagnostics });
  }

  function publishAfter(uri: string, delay: number): void {
    clearTimeout(latestTimers.get(uri));
    const timer: NodeJS.Timeout = setTimeout(() => void publish(uri, timer).catch(logFailure), delay);
    latestTimers.set(uri, timer);
  }

  return {
    schedule: (uri) => publishAfter(uri, published.has(uri) || latestTimers.has(uri) ? DELAY_MS : 0),
    refresh(uri) {
      if (!latestTimers.has(uri)) publishAfter(uri, 0);
    },
    clear(uri) {
      clearTimeout(latestTimers.get(uri));
      latestTimers.delete(uri);
      published.delete(uri);
      connection.sendDiagnostics({ uri, diagnostics: [] }).catch(logFailure);
    },
  };
}
