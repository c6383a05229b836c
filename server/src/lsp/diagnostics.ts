import { type Connection, type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import type { Problem } from "../protocol/report";
import type { Service } from "../service/service";
import { describeProblem, rangeOf } from "./convert";
import type { OpenDocuments } from "./documents";
import { diagnosticOfFinding, SOURCE } from "./findings";

/** Long enough that a hint is not underlined, nor the whole file predicted, between two keystrokes. */
const DELAY_MS = 500;

/** Syntax errors are left to the Java language server. */
const SEVERITIES: Partial<Record<Problem["kind"], DiagnosticSeverity>> = {
  hint: DiagnosticSeverity.Warning,
  limit: DiagnosticSeverity.Information,
};

export interface DiagnosticsPublisher {
  schedule(uri: string): void;
  clear(uri: string): void;
}

function diagnosticsOf(problem: Problem): Diagnostic[] {
  const severity = SEVERITIES[problem.kind];
  if (!severity) return [];
  return [{ range: rangeOf(problem), severity, message: problem.message, code: problem.kind, source: SOURCE }];
}

export function createDiagnosticsPublisher(
  connection: Connection,
  service: Service,
  documents: OpenDocuments,
): DiagnosticsPublisher {
  const latestTimers = new Map<string, NodeJS.Timeout>();
  const logFailure = (error: unknown): void => connection.console.error(`No diagnostics: ${String(error)}`);

  async function publish(uri: string, timer: NodeJS.Timeout): Promise<void> {
    const own = await documents.fileOf(uri);
    const problems = (typeof own === "string" && (await service.report(own))?.problems) || [];
    if (latestTimers.get(uri) !== timer) return;
    latestTimers.delete(uri);
    for (const problem of problems) {
      if (problem.kind === "internal") connection.console.warn(describeProblem(problem));
    }
    const findings = service.findings().filter(({ file }) => file === own);
    const diagnostics = [...problems.flatMap(diagnosticsOf), ...findings.map(diagnosticOfFinding)];
    await connection.sendDiagnostics({ uri, diagnostics });
  }

  return {
    schedule(uri) {
      clearTimeout(latestTimers.get(uri));
      const timer: NodeJS.Timeout = setTimeout(() => void publish(uri, timer).catch(logFailure), DELAY_MS);
      latestTimers.set(uri, timer);
    },
    clear(uri) {
      clearTimeout(latestTimers.get(uri));
      latestTimers.delete(uri);
      connection.sendDiagnostics({ uri, diagnostics: [] }).catch(logFailure);
    },
  };
}
