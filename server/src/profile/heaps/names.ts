import { descriptorParameters } from "../samples/samples";

/** From the JVM's `java/util/Map$Entry`, `[I` or `[Ljava.lang.String;`. A hidden class loses its address. */
export function typeName(internal: string): string {
  const name = internal.replace(/[+/]0x[0-9a-f]+(?=;?$)/, "");
  return name.startsWith("[") ? (descriptorParameters(`(${name})`).at(0) ?? name) : name.replaceAll("/", ".");
}
