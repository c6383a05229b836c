import { type Connection, MessageType, ShowMessageNotification } from "vscode-languageserver";
import { withoutLinks } from "../present/wording";

/** Shows a message that needs no answer. */
export function notify(connection: Connection, text: string, type: MessageType = MessageType.Warning): void {
  connection
    .sendNotification(ShowMessageNotification.type, { type, message: withoutLinks(text) })
    .catch((error: unknown) => connection.console.warn(`No message: ${String(error)}`));
}
