/** The Java class that the language server's and the editor's tests work on. */
export const SHELF = `class Shelf {
  Box first;
  Box last;
  Box spare;
  Box broken;
  int size;

  Object front() {
    return first.item;
  }

  void add(Box box) {
    last.next = box;
    size++;
  }

  Object restock(int a, int b) {
    Object seen = null;
    while (a-- > 0) {
      switch (a % b) {
        case 0: seen = first; break;
        case 1: seen = last; break;
        case 2: seen = spare; break;
        default: seen = broken;
      }
    }
    return seen;
  }
}

class Box {
  Object item;
  Box next;
}
`;

/** The 1-based position of the `^` in `marked`, which without it must be a piece of `text`. */
export function positionIn(text: string, marked: string): { line: number; column: number } {
  const start = text.indexOf(marked.replace("^", ""));
  if (start < 0) throw new Error(`"${marked}" is not in the text`);
  const lines = text.slice(0, start + marked.indexOf("^")).split(/\r\n|\r|\n/);
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}
