/** A field's declaration and every use of it, as syntax. */
import type { FieldSites } from "../advice/rule";
import type { Location } from "../protocol/findings";
import type {
  Annotation,
  Call,
  ClassNode,
  Expression,
  ExpressionOf,
  FieldNode,
  Name,
  Range,
  Statement,
} from "../syntax/ast";
import { Flag } from "../syntax/flags";
import type { Token } from "../syntax/token";
import { tokenize } from "../syntax/tokenize";
import { Blocked, nameOf, type SourceFile, type Sources } from "./sources";
import { nodesAt, partsOf } from "./tree";
import { textOf } from "./writer";

type Part = Expression | Statement | ClassNode | FieldNode | { kind: "constructor" | "method" };

export interface Occurrence {
  source: SourceFile;
  /** `name` or `object.name`. */
  node: ExpressionOf<"name" | "select">;
  /** Innermost first. */
  around: Part[];
}

/** An assignment, or with no `assignment` the declaration's initialiser. */
export interface Store {
  source: SourceFile;
  value: Expression;
  assignment?: Occurrence;
}

const MODIFIERS = new Set(["public", "protected", "private", "static", "transient", "final", "volatile"]);
/** Any other may tell a framework to read or set fields. */
const HARMLESS =
  /(^|\.)(SuppressWarnings|SuppressFBWarnings|Deprecated|GuardedBy|\w*ThreadSafe|VisibleForTesting|Internal|Beta|Experimental)$/;

/** Past the modifiers and annotations. */
export function firstOfType(tokens: Token[]): Token {
  let depth = 0;
  return tokens.find(({ kind }, index) => {
    if (kind === "(") depth++;
    const isInAnnotation = depth > 0 || [kind, tokens[index - 1]?.kind].some((each) => each === "@" || each === ".");
    if (kind === ")") depth--;
    return !isInAnnotation && !MODIFIERS.has(kind);
  })!;
}

export function placeText({ source, node }: Pick<Occurrence, "source"> & { node: Range }): string {
  return `${nameOf(source.file)}:${source.lines.line(node.start)}`;
}

/** The call that it is the receiver of. */
export function callOn({
  node,
  around: [parent],
}: Pick<Occurrence, "around"> & { node: Expression }): Call | undefined {
  return parent.kind === "call" && parent.target === node ? parent : undefined;
}

export function isLooped({ node, around: [parent] }: Pick<Occurrence, "around"> & { node: Expression }): boolean {
  return parent.kind === "forEach" && parent.iterable === node;
}

export function isNull(value: Expression): boolean {
  return value.kind === "literal" && value.type === "null";
}

/** The classes around a place, outermost first. */
export function classesAt({ unit }: SourceFile, offset: number): ClassNode[] {
  return nodesAt(unit, offset).filter((node): node is ClassNode => "members" in node);
}

/** It is top-level, or a static member of one that is. */
export function isStaticClass(path: ClassNode[]): boolean {
  const [outer, own] = [path.at(-2), path.at(-1)!];
  return (
    !outer ||
    (outer.members.includes(own) && (own.kind !== "class" || outer.kind === "interface" || !!(own.flags & Flag.static)))
  );
}

export class FieldCode {
  readonly home: SourceFile;
  readonly classes: ClassNode[];
  readonly owner: ClassNode;
  readonly field: FieldNode;
  readonly name: string;

  constructor(
    private readonly sources: Sources,
    declaration: Location,
    private readonly sites: FieldSites,
  ) {
    this.home = sources.sound(declaration.file);
    const offset = this.home.lines.offset(declaration);
    this.classes = classesAt(this.home, offset);
    this.owner = this.classes.at(-1)!;
    const field = this.owner.members.find(
      (each): each is FieldNode => each.kind === "field" && each.name.start === offset,
    );
    if (!field) throw new Blocked("The field is a record's component");
    [this.field, this.name] = [field, field.name.text];
  }

  get reads(): Occurrence[] {
    return this.occurrences(this.sites.reads);
  }

  get stores(): Store[] {
    const { home, field } = this;
    const written = this.sites.writes.filter(
      (at) => at.file !== home.file || home.lines.offset(at) !== field.name.start,
    );
    const assigned = this.occurrences(written).map((assignment): Store => {
      const [parent] = assignment.around;
      // For `++`, the value is the whole expression.
      return {
        source: assignment.source,
        value: parent.kind === "assign" ? parent.value : (parent as Expression),
        assignment,
      };
    });
    return field.initializer ? [{ source: home, value: field.initializer }, ...assigned] : assigned;
  }

  get access(): string {
    return this.field.flags & Flag.private ? "private " : "";
  }

  get target(): number {
    return this.sources.texts.targetOf(this.home.file);
  }

  /** Where its type is written, and its `final` with the space behind. */
  get declaration(): { type: Range; final?: Range } {
    const { home, field, owner, name } = this;
    if (owner.members.some((each) => each !== field && each.start === field.start && !each.generated))
      throw new Blocked(`${name} is declared together with other fields`);
    const { tokens } = tokenize(textOf(home, { start: field.start, end: field.name.start }));
    const placed = (start: number, end: number): Range => ({ start: field.start + start, end: field.start + end });
    const final = tokens.findIndex(({ kind }) => kind === "final");
    return {
      type: placed(firstOfType(tokens).start, tokens.findLast(({ kind }) => kind !== "end")!.end),
      final: final < 0 ? undefined : placed(tokens[final].start, tokens[final + 1].start),
    };
  }

  /** For a change that every user of the field must follow. */
  requireAllUsesKnown(): void {
    const { sources, home, field, owner, name } = this;
    const foreign = (each: Annotation): boolean => !HARMLESS.test(each.name);
    const annotation = field.annotations.find(foreign) ?? owner.annotations.find(foreign);
    if (annotation) throw new Blocked(`@${annotation.name} may have a tool or a framework use ${name}`);
    const { fields, classes } = sources.reflection;
    if (fields.has(name)) throw new Blocked(`Code looks up a field named ${name} by reflection`);
    if (classes.has(owner.name.text))
      throw new Blocked(`A serialisation library is given ${owner.name.text}, and may read ${name}`);
    this.requireNoOtherMention(home);
    if (field.flags & Flag.private) return;
    if (field.flags & (Flag.public | Flag.protected) && !(owner.flags & Flag.private))
      throw new Blocked(`Code outside these sources may use ${name}`);
    sources.requireUnusedElsewhere(home, name);
    for (const file of sources.inPackageWith(home, name, sources.texts.analysed()))
      this.requireNoOtherMention(sources.sound(file));
  }

  /** Code under a constant false condition makes no access, but must still compile. */
  private requireNoOtherMention(source: SourceFile): void {
    const { reads, writes, namesakes } = this.sites;
    const known = new Set(
      [...reads, ...writes, ...namesakes].flatMap((at) => (at.file === source.file ? source.lines.offset(at) : [])),
    );
    const isNamed = (part: object): part is { kind?: string; name: Name } =>
      (part as { name?: Name }).name?.text === this.name;
    // A variable, a parameter and a pattern have a name but are no expression or member.
    const declaresLocal = (member: object): boolean =>
      partsOf(member).some((part) => isNamed(part) && (!part.kind || part.kind === "typePattern"));
    for (const part of partsOf(source.unit).filter(isNamed)) {
      if ((part.kind !== "name" && part.kind !== "select") || known.has(part.name.start)) continue;
      const member = nodesAt(source.unit, part.name.start).find((node) => "flags" in node && !("members" in node));
      if (part.kind === "select" || !member || !declaresLocal(member))
        throw new Blocked(`Code that never runs may use ${this.name}, at ${placeText({ source, node: part.name })}`);
    }
  }

  /** An enum's constants are made before its other static fields. */
  requireRoomForConstant(): void {
    const { owner, classes } = this;
    if (owner.kind !== "class" || owner.name.text === "" || (!isStaticClass(classes) && this.target < 16))
      throw new Blocked("Its class can't have a constant that is set before its first object is made");
  }

  /** A constructor takes in the initialisers, so one place may be listed several times. */
  private occurrences(places: Location[]): Occurrence[] {
    const distinct = new Map(places.map((at) => [`${at.file} ${at.line} ${at.column}`, at]));
    return [...distinct.values()].map((at) => {
      const source = this.sources.sound(at.file);
      const offset = source.lines.offset(at);
      const path = nodesAt(source.unit, offset).reverse() as Part[];
      const index = path.findIndex(
        (part) =>
          (part.kind === "name" || part.kind === "select") &&
          part.name.start === offset &&
          part.name.text === this.name,
      );
      if (index < 0) throw new Blocked(`Generated code uses ${this.name}, at ${nameOf(at.file)}:${at.line}`);
      return { source, node: path[index] as Occurrence["node"], around: path.slice(index + 1) };
    });
  }
}
