/** Numbers the critical sections of one chain. A section inside another has the greater number. */
import { regionHolds } from "../../protocol/positions";
import type { Position, Region } from "../../protocol/report";
import type { Frame } from "./frame";

export class Sections {
  private numbers?: Map<Frame, Map<Region, number>>;
  private count = 0;

  /** The innermost one around a place. `outer` is the one in which its frame was called. */
  at(frame: Frame, place: Position, outer: number | undefined): number | undefined {
    const { locked } = frame.method.sketch;
    if (locked.length === 0) return outer;
    this.numbers ??= new Map();
    const own = this.numbers.get(frame) ?? new Map<Region, number>();
    this.numbers.set(frame, own);
    let section = outer;
    for (const region of locked.filter((each) => regionHolds(each, place))) {
      if (!own.has(region)) own.set(region, this.count++);
      section = own.get(region);
    }
    return section;
  }
}
