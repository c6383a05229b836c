/** The outer structure of a class file (JVMS 4.1), with its attributes still unread. */
import { ByteReader, ClassFileError } from "./byte-reader";
import { ConstantPool } from "./constant-pool";

const MAGIC = 0xcafebabe;

export type Attributes = Map<string, Uint8Array>;

export interface ClassFile {
  pool: ConstantPool;
  access: number;
  name: string;
  superclass?: string;
  interfaces: string[];
  fields: Member[];
  methods: Member[];
  attributes: Attributes;
}

export interface Member {
  access: number;
  name: string;
  descriptor: string;
  attributes: Attributes;
}

export function readStructure(bytes: Uint8Array): ClassFile {
  const reader = new ByteReader(bytes);
  if (reader.u4() !== MAGIC) throw new ClassFileError("It is not a class file.");
  reader.u4(); // Every version has this layout.
  const pool = new ConstantPool(reader);
  const readAttributes = (): Attributes =>
    new Map(reader.table(() => [pool.text(reader.u2()), reader.take(reader.u4())]));
  const readMember = (): Member => ({
    access: reader.u2(),
    name: pool.text(reader.u2()),
    descriptor: pool.text(reader.u2()),
    attributes: readAttributes(),
  });
  const access = reader.u2();
  const name = pool.className(reader.u2());
  const superIndex = reader.u2();
  return {
    pool,
    access,
    name,
    superclass: superIndex === 0 ? undefined : pool.className(superIndex),
    interfaces: reader.table(() => pool.className(reader.u2())),
    fields: reader.table(readMember),
    methods: reader.table(readMember),
    attributes: readAttributes(),
  };
}

export function attribute(owner: { attributes: Attributes }, name: string): ByteReader | undefined {
  const bytes = owner.attributes.get(name);
  return bytes && new ByteReader(bytes);
}
