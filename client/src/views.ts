import type { LanguageClient } from "vscode-languageclient/node";
import type { Empty, Place, ViewRequests } from "../../server/src/protocol/messages";

/** Never fails: a view that can't be had says why. */
export async function request<View>(client: LanguageClient, method: string, params: object): Promise<View | Empty> {
  try {
    return await client.sendRequest<View>(method, params);
  } catch (error) {
    if (!client.isRunning()) return { empty: "OOPredictor has stopped. Run “OOPredictor: Restart” to start it again." };
    client.error(`${method} failed`, error, false);
    return { empty: "The analysis failed. The OOPredictor output channel says why." };
  }
}

export async function requestView<Method extends keyof ViewRequests>(
  client: LanguageClient,
  method: Method,
  place: Place | undefined,
): Promise<ViewRequests[Method] | Empty> {
  return place ? request(client, method, place) : { empty: "Open a Java file to see how it uses its fields." };
}
