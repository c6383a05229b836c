import { createHash } from "node:crypto";

export function hash(...pieces: (string | Uint8Array)[]): string {
  return pieces.reduce((sum, piece) => sum.update(piece), createHash("sha1")).digest("base64url");
}
