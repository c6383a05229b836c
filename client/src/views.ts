import type { LanguageClient } from "vscode-languageclient/node";
import type { Empty, Place, ViewRequests } from "../../server/src/protocol/messages";

/** Never fails: a view that can't be had says why. */
export async function requestView<Method extends keyof ViewRequests>(
  client: LanguageClient,
  method: Method,
  place: Place | undefined,
): Promise<ViewRequests[Method] | Empty> {
  if (!place) return { empty: "Open a Java file to see how it uses its fields." };
  try {
    return await client.sendRequest<ViewRequests[Method]>(method, place);
  } catch (error) {
    client.error(`${method} failed`, error, false);
    return { empty: "The analysis failed. The OOPredictor output channel says why." };
  }
}
