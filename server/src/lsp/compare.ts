import { type Connection, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { COMPARE } from "../protocol/messages";
import { compareFiles } from "../service/compare";
import { fileOf } from "./convert";
import { withLoadingProgress } from "./progress";

export function serveComparisons(connection: Connection): void {
  connection.onRequest(COMPARE, ({ before, after }: { before: string; after: string }) => {
    const cancellation = new AbortController();
    const { signal } = cancellation;
    return withLoadingProgress(connection, cancellation, (onProgress) =>
      compareFiles(fileOf(before), fileOf(after), { onProgress, signal }),
    ).catch((error: unknown) => {
      const code = signal.aborted ? LSPErrorCodes.RequestCancelled : LSPErrorCodes.RequestFailed;
      throw new ResponseError(code, (error as Error).message);
    });
  });
}
