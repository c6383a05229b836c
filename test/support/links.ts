import path from "node:path";

/** The relative links and pictures in Markdown pages that lead to no file of a package, or to no heading in it. */
export function deadLinks(files: Map<string, () => string>): string[] {
  const anchorsOf = (page: string): string[] =>
    [...page.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w\- ]/g, "")
        .replaceAll(" ", "-"),
    );
  const isAlive = (from: string, link: string): boolean => {
    const [file, anchor] = link.split("#");
    const read = files.get(file ? path.posix.join(path.posix.dirname(from), file) : from);
    return read !== undefined && (anchor === undefined || anchorsOf(read()).includes(anchor));
  };
  return [...files]
    .filter(([name]) => name.endsWith(".md"))
    .flatMap(([name, read]) =>
      [
        ...read()
          .replace(/```[^]*?```|`.*?`/g, "")
          .matchAll(/\]\((?!\w+:)([^)]+)\)/g),
      ]
        .filter(([, link]) => !isAlive(name, link))
        .map(([, link]) => `${name}: ${link}`),
    );
}
