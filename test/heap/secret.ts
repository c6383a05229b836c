import { expect } from "vitest";

/** `new Random(7).nextLong()`, which `Zoo.Safe` keeps as a `long`, and in hexadecimal in a string and a `char[]`. */
const NUMBER = -4967725919621401576n;
const TEXT = `pw${BigInt.asUintN(64, NUMBER).toString(16)}`;
const bigEndian = Buffer.from(TEXT.slice(2), "hex");

export const SECRETS: Buffer[] = [
  Buffer.from(TEXT),
  Buffer.from(TEXT, "utf16le").swap16(),
  bigEndian,
  Buffer.from(TEXT, "utf16le"),
  Buffer.from(bigEndian).reverse(),
  // As a double it would keep its first digits.
  Buffer.from(String(-NUMBER).slice(0, 14)),
];

export function expectNoSecret(bytes: Buffer) {
  expect(SECRETS.filter((secret) => bytes.includes(secret))).toEqual([]);
}
