/** Lays down blocks and edges. Code that nothing leads to is dropped as it is emitted. */
import { LimitExceeded, LIMITS } from "../protocol/limits";
import type { Block, Branch, Edge, FlowEvent } from "./graph";
import { placesIn, reversePostorder } from "./order";

export class GraphBuilder {
  readonly blocks: Block[] = [];
  readonly events: FlowEvent[] = [];
  /** The block being filled, or nothing after a jump. */
  current: number | undefined;
  readonly exit: number;
  readonly abort: number;
  private readonly reached: boolean[] = [];
  private entered = 0;
  private isHidden = false;

  constructor() {
    this.current = this.newBlock();
    this.exit = this.newBlock();
    this.abort = this.newBlock();
    this.blocks[this.abort].ending = "abort";
    this.addEdge(this.abort, { to: this.exit, kind: "normal" });
    this.continueInNewBlock();
  }

  newBlock(): number {
    if (this.blocks.length >= LIMITS.blocks) throw new LimitExceeded("blocks", "basic blocks");
    this.reached.push(false);
    const none = undefined;
    return (
      this.blocks.push({
        events: [],
        edges: [],
        branch: none,
        test: none,
        assigns: none,
        ending: none,
        loop: none,
        order: -1,
      }) - 1
    );
  }

  /** The block being filled. */
  get block(): Block | undefined {
    return this.current === undefined ? undefined : this.blocks[this.current];
  }

  isReached(block: number): boolean {
    return this.reached[block];
  }

  /** Returns the event's index. */
  emit(event: FlowEvent): number {
    this.block?.events.push(this.events.length);
    return this.events.push(event) - 1;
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
    if (this.reached[block]) this.startAt(block);
  }

  continueInNewBlock(): number {
    const block = this.newBlock();
    this.enter(block);
    return block;
  }

  /** Emits code elsewhere, and comes back. Hidden code is what javac has in another place, or not at all. */
  detour(block: number, isHidden: boolean, emit: () => void): void {
    const resume = [this.current, this.isHidden] as const;
    this.isHidden ||= isHidden;
    this.startAt(block);
    emit();
    [this.current, this.isHidden] = resume;
  }

  private startAt(block: number): void {
    this.current = block;
    this.blocks[block].order = this.isHidden ? -1 : this.entered++;
  }

  /** The reachable blocks in reverse postorder, without those that only pass control on. */
  finish(): Block[] {
    const { blocks } = this;
    const bodies = new Set(blocks.map(({ loop }) => (loop?.trips === undefined ? undefined : loop.body)));
    const isForwarding = ({ events, edges, assigns, ending, loop }: Block): boolean =>
      edges.length === 1 && events.length === 0 && !assigns && !ending && !loop;
    // Every cycle has a header, so this ends.
    const forwarded: number[] = [];
    const destination = (block: number): number =>
      (forwarded[block] ??=
        isForwarding(blocks[block]) && !bodies.has(block) ? destination(blocks[block].edges[0].to) : block);
    for (let block = blocks.length - 1; block >= 0; block--) {
      for (const edge of blocks[block].edges) edge.to = destination(edge.to);
    }

    const successors = blocks.map(({ edges }) => edges.map(({ to }) => to));
    const order = reversePostorder((block) => successors[block], this.exit);
    const places = placesIn(order);
    return order.map((index) => {
      const block = blocks[index];
      for (const edge of block.edges) edge.to = places[edge.to];
      if (block.loop) block.loop.body = places[block.loop.body];
      return block;
    });
  }
}
