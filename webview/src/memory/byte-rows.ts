/** Cuts an object's layout into the rows of the byte map. It knows nothing of the page. */
import type { LayoutReport, Slot } from "../../../server/src/protocol/memory";
import type { ClassReport } from "../../../server/src/protocol/report";

const ROW_BYTES = 16;

export interface Cell {
  slot: Slot;
  /** How many of the row's bytes it takes. */
  width: number;
  /** Its index among the fields that the class declares. */
  field?: number;
  /** 0 to 1, next to the hottest field that the class declares. */
  heat: number;
}

export interface ByteRow {
  offset: number;
  startsLine: boolean;
  cells: Cell[];
}

/** Rows of nothing but padding are shown once for each cache line. */
export function byteRows({ name, fields }: ClassReport, { slots, cacheLine }: LayoutReport): ByteRow[] {
  const hottestOf = (all: { hotness?: number }[]): number =>
    all.reduce((most, { hotness = 0 }) => Math.max(most, hotness), 0);
  // An inherited field's hotness counts the other subclasses too, so it does not set the scale.
  const hottest = hottestOf(fields) || hottestOf(slots) || 1;
  const indexes = new Map(fields.map((field, index) => [field.name, index]));
  const rows: ByteRow[] = [];
  for (const slot of slots) {
    const field = slot.class === name ? indexes.get(slot.name!) : undefined;
    const heat = Math.min(1, (field === undefined ? (slot.hotness ?? 0) : fields[field].hotness) / hottest);
    const end = slot.offset + slot.size;
    for (let offset = slot.offset, width; offset < end; offset += width) {
      width = Math.min(end - offset, ROW_BYTES - (offset % ROW_BYTES));
      if (offset % ROW_BYTES === 0) rows.push({ offset, startsLine: offset % cacheLine === 0, cells: [] });
      rows.at(-1)!.cells.push({ slot, width, field, heat });
    }
  }
  const isPadding = ({ cells }: ByteRow): boolean => cells[0].slot.kind === "padding" && cells[0].width === ROW_BYTES;
  return rows.filter((row, index) => row.startsLine || !isPadding(row) || !isPadding(rows[index - 1]));
}
