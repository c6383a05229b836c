/** What a class file would say of the room that a class's objects take. */
export interface ClassShape {
  id: string;
  /** Binary name. */
  name: string;
  /** The id of its superclass. Absent for `Object`'s direct subclasses. */
  superclass?: string;
  /** Its own instance fields in class-file order, with those that the compiler adds. */
  fields: ShapeField[];
  isInterface?: true;
  isAbstract?: true;
  /** The class has `@Contended`, whether or not the JVM heeds it. */
  contended?: true;
  /** A static field has `@Contended`. That pads nothing here, but it does pad subclasses. */
  hasContendedStatic?: true;
  /** Why `superclass` or `fields` may be incomplete. Finishes the sentence "The layout is unknown: …". */
  unknownReason?: string;
}

export interface ShapeField {
  name: string;
  /** Erased: `int`, `java.util.TreeMap$Entry[]`. */
  type: string;
  /** The id of its type, if that is a class that was found. */
  typeId?: string;
  isFinal?: boolean;
  isVolatile?: boolean;
  /** Added by the compiler, as `this$0` is, or by the JVM. */
  isHidden?: boolean;
  /** The group of its `@Contended`, whether or not the JVM heeds it. With an empty name it is a group by itself. */
  contended?: string;
  /** What every constructor creates for it. */
  created?: Created[];
}

/** An object, by its class's id, or an array. */
export type Created<Class = string> = { class: Class } | { element: string; length: number };

export function isReferenceType(type: string): boolean {
  return !/^(boolean|byte|char|short|int|long|float|double)$/.test(type);
}
