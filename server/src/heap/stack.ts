/** A stack of objects that can grow past the limits of a JavaScript array. */
export class Stack {
  items = new Uint32Array(1 << 10);
  length = 0;

  push(object: number): void {
    if (this.length === this.items.length) {
      const grown = new Uint32Array(4 * this.length);
      grown.set(this.items);
      this.items = grown;
    }
    this.items[this.length++] = object;
  }

  pop(): number {
    return this.items[--this.length];
  }
}
