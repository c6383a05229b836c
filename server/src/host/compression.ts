export { brotliDecompressSync, deflateSync, inflateRawSync, inflateSync } from "node:zlib";
