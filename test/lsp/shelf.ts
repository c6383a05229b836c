/** The Java class that the language server's and the editor's tests work on. Hints make `restock` hard under any model. */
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
    while (a-- > 0) { // oopredict: trips 20
      switch (a % b) {
        case 0: seen = first; break; // oopredict: 25%
        case 1: seen = last; break; // oopredict: 25%
        case 2: seen = spare; break; // oopredict: 25%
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

/** A caller, and its callees in another file. A run takes the branch in `serve` 1 time in 10. */
export const TILL = `class Till {
  Drawer drawer = new Drawer();
  Object receipt;

  Object peek() {
    return drawer.getTop().value;
  }

  void close() {
    receipt = null;
    drawer.empty();
  }

  void serve(int customer) {
    if (customer % 10 == 0) receipt = this;
  }

  public static void main(String[] arguments) {
    Till till = new Till();
    for (int customer = 0; customer < 1000; customer++) till.serve(customer);
  }
}
`;

export const DRAWER = `class Drawer {
  Coin top;
  Coin bottom;
  Coin spare;

  Coin getTop() {
    return top;
  }

  void empty() {
    top = null;
    bottom = null;
    spare = null;
  }
}

class Coin {
  Object value;
}
`;

/** The 1-based position of the `^` in `marked`, which without it must be a piece of `text`. */
export function positionIn(text: string, marked: string): { line: number; column: number } {
  const start = text.indexOf(marked.replace("^", ""));
  if (start < 0) throw new Error(`"${marked}" is not in the text`);
  const lines = text.slice(0, start + marked.indexOf("^")).split(/\r\n|\r|\n/);
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}
