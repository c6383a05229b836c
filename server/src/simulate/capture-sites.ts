/** Works out which field each logged access reached, and through which calls. */
import { sizeOfType } from "../layout/lay-out";
import { lineage, REFERENCE } from "../profile/heaps/graph";
import type { Survey } from "../profile/heaps/survey";
import type { Log, LoggedSite } from "../profile/objects/log";
import type { Frame, Target, WindowSite } from "../profile/objects/window";
import { DEFAULT_JVM } from "../protocol/jvm";
import type { Shapes } from "./shapes";

/** About where the statics start in the object of a class. Only the distances between them matter. */
const FIRST_STATIC = 112;

function interned<Item>(items: Item[], ids: Map<string, number>, key: string, make: () => Item): number {
  if (!ids.has(key)) ids.set(key, items.push(make()) - 1);
  return ids.get(key)!;
}

export interface StaticField {
  /** The object of its class. */
  object: number;
  target: Target;
}

export class SiteTable {
  readonly targets: Target[] = [];
  readonly frames: Frame[] = [];
  readonly sites: WindowSite[] = [];
  private readonly ids = new Map<string, number>();
  private readonly typesByName: Map<string, number>;
  private readonly classesByName: Map<string, number>;

  constructor(
    private readonly log: Log,
    private readonly survey: Survey,
    private readonly shapes: Shapes,
    private readonly isBackwards: boolean,
  ) {
    this.typesByName = new Map(shapes.types.map(({ name }, type) => [name, type]));
    this.classesByName = new Map([...survey.classes].map(([address, { name }]) => [name, address]));
  }

  /** HotSpot puts a class's static references first, and then its primitives by size. */
  staticField({ owner, field }: LoggedSite): StaticField | undefined {
    const named = this.classesByName.get(owner);
    if (named === undefined) return undefined;
    const { classes, addresses } = this.survey;
    const declares = (address: number): boolean =>
      classes.get(address)!.staticFields.some(({ name }) => name === field);
    let address = named;
    while (address !== 0 && !declares(address)) address = classes.get(address)!.superclass;
    // A dump doesn't tell which interfaces a class has.
    const declarer = classes.get((address ||= named))!;
    const jvm = { ...DEFAULT_JVM, compressedOops: this.shapes.layout.reference === 4 };
    const rankOf = (type: string): number => (type === REFERENCE ? Infinity : sizeOfType(type, jvm));
    const declared = declarer.staticFields.filter(({ name }) => !name.startsWith("<"));
    if (this.isBackwards) declared.reverse();
    let offset = FIRST_STATIC;
    for (const { name, type } of declared.sort((a, b) => rankOf(b.type) - rankOf(a.type) || 0)) {
      const size = sizeOfType(type, jvm);
      offset = Math.ceil(offset / size) * size;
      if (name === field) break;
      offset += size;
    }
    const target: Target = { kind: "static", type: this.typesByName.get(declarer.name)!, name: field, offset };
    return { object: addresses.objectAt(address), target };
  }

  /** Nothing, if an object of this type has no such place. */
  targetOf({ kind, owner, field }: LoggedSite, type: number, offset: number): Target | undefined {
    const { types, layouts, elementSizes } = this.shapes;
    if (kind === "new") return { kind: "header", type, name: "(new)", offset: 0 };
    if (elementSizes[type] > 0)
      return kind === "field"
        ? undefined
        : { kind: kind === "length" ? "header" : "element", type, name: "[]", offset: 0 };
    const ancestors = lineage(types, type);
    const placed = kind === "offset" ? layouts[type].fields.find((each) => each.offset === offset) : undefined;
    const [named, name] = placed ? [placed.class, placed.name] : [owner, field];
    const from = ancestors.findIndex((each) => types[each].name === named);
    const declarer = ancestors.slice(from).find((each) => types[each].fields.some((own) => own.name === name));
    return from < 0 || declarer === undefined ? undefined : { kind: "instance", type: declarer, name, offset: 0 };
  }

  siteOf(logged: LoggedSite, callers: number, target: Target): number {
    const op = logged.kind === "new" ? "new" : logged.isPut ? "put" : "get";
    const targetId = interned(this.targets, this.ids, `${target.kind} ${target.type} ${target.name}`, () => target);
    const frame = this.frameOf(logged, callers);
    return interned(this.sites, this.ids, `${op} ${targetId} ${frame}`, () => ({ op, target: targetId, frame }));
  }

  private frameOf({ class: name, method, line }: LoggedSite, callers: number): number {
    const caller = this.log.callers.get(callers);
    const outer = caller ? this.frameOf(this.log.sites.get(caller.site)!, caller.outer) : -1;
    return interned(this.frames, this.ids, `at ${name} ${method} ${line} ${outer}`, () => ({
      class: name,
      method,
      line,
      outer,
    }));
  }
}
