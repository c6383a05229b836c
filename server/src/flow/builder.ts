/** Lays down blocks and edges. Code that nothing leads to is dropped as it is emitted. */
import { LimitExceeded, LIMITS } from "../protocol/limits";
import type { Block, Branch, Edge } from "./graph";

export class GraphBuilder {
  readonly blocks: Block[] = [];
  private readonly reached: boolean[] = [];
  /** The block being filled, or nothing after a jump. */
  current: number | undefined;
  readonly exit: number;

  constructor() {
    this.current = this.newBlock();
    this.exit = this.newBlock();
    this.continueInNewBlock();
  }

  newBlock(): number {
    if (this.blocks.length >= LIMITS.blocks) throw new LimitExceeded("blocks", "basic blocks");
    this.reached.push(false);
    return this.blocks.push({ accesses: [], edges: [], branch: undefined, throws: false, trips: undefined }) - 1;
  }

  isReached(block: number): boolean {
    return this.reached[block];
  }

  addEdge(from: number, edge: Edge): void {
    this.blocks[from].edges.push(edge);
    this.reached[edge.to] = true;
  }

  /** Ends the current block with a choice. */
  branch(edges: Edge[], branch?: Branch): void {
    if (this.current === undefined) return;
    for (const edge of edges) this.addEdge(this.current, edge);
    this.blocks[this.current].branch = branch;
    this.current = undefined;
  }

  jump(to: number): void {
    this.branch([{ to, kind: "normal" }]);
  }

  /** Goes on in a block, falling into it from the current one. */
  enter(block: number): void {
    this.jump(block);
    this.current = this.reached[block] ? block : undefined;
  }

  continueInNewBlock(): number {
    const block = this.newBlock();
    this.enter(block);
    return block;
  }

  /** Emits code elsewhere, and comes back. */
  detour(block: number, emit: () => void): void {
    const resume = this.current;
    this.current = block;
    emit();
    this.current = resume;
  }

  /** The reachable blocks in reverse postorder, renumbered. */
  finish(): Block[] {
    const postorder = [this.exit];
    const pending = new Map([[this.exit, 0]]);
    for (const stack = [0]; stack.length > 0;) {
      const block = stack[stack.length - 1];
      const { edges } = this.blocks[block];
      // Later edges first, so that the order follows the source.
      const remaining = pending.get(block) ?? edges.length;
      pending.set(block, remaining - 1);
      if (remaining === 0) postorder.push(stack.pop()!);
      else if (!pending.has(edges[remaining - 1].to)) stack.push(edges[remaining - 1].to);
    }
    const order = postorder.reverse();
    const number: (number | undefined)[] = [];
    order.forEach((block, index) => (number[block] = index));
    return order.map((index) => {
      const block = this.blocks[index];
      for (const edge of block.edges) edge.to = number[edge.to]!;
      const body = block.trips && number[block.trips.body];
      block.trips = block.trips && body !== undefined ? { count: block.trips.count, body } : undefined;
      return block;
    });
  }
}
