/** Reads the sketches of a whole program, each when it is first needed. */
import { type Callee, type Field, isFieldAccess } from "../flow/graph";
import type { Code } from "../flow/sketch/terms";
import { declaredMethod, dispatch, populationOf } from "../predict/calls/dispatch";
import type { Program } from "../index/program";
import { declaredField, fieldKey, type FileSummary, type MethodSummary } from "../index/summary";
import type { ClassShape } from "../protocol/shape";
import type { HeapObject } from "./heap";
import type { Variable } from "./trace";

export class Sketches {
  readonly summaries: FileSummary[];
  private readonly codes = new Map<MethodSummary, Code>();
  private readonly byKey = new Map<string, Variable>();
  private readonly byField = new WeakMap<Field, Variable>();
  private readonly handles = new Map<Variable, Variable>();
  private readonly targets = new Map<Callee, Map<string | undefined, MethodSummary | undefined>>();

  constructor(readonly program: Program) {
    this.summaries = program.files().map((file) => program.summaryOf(file)!);
    for (const { holder, classId, name } of this.summaries.flatMap(({ handles }) => handles)) {
      const field = declaredField((id) => this.shapeOf(id), classId, name);
      if (field) this.handles.set(this.variable(holder), this.variable(field));
    }
  }

  codeOf(method: MethodSummary): Code {
    let code = this.codes.get(method);
    if (!code) this.codes.set(method, (code = method.unit.codeOf(method)));
    return code;
  }

  /** The next scenario mostly needs others. */
  forgetCodes(): void {
    this.codes.clear();
  }

  variable(field: Field): Variable {
    let variable = this.byField.get(field);
    if (!variable) {
      const key = fieldKey(field);
      variable = this.byKey.get(key) ?? { ...field, key };
      this.byKey.set(key, variable);
      this.byField.set(field, variable);
    }
    return variable;
  }

  /** The fields that have a handle. */
  get handled(): Variable[] {
    return [...this.handles.values()];
  }

  /** The field that a static field's handle stands for. */
  handleIn(holder: Variable): Variable | undefined {
    return this.handles.get(holder);
  }

  /** The one method in the sources that a call can reach. */
  targetOf(callee: Callee, receiver: Pick<HeapObject, "classId"> | undefined): MethodSummary | undefined {
    const classId = callee.isVirtual ? receiver?.classId : undefined;
    let known = this.targets.get(callee);
    if (!known) this.targets.set(callee, (known = new Map<string | undefined, MethodSummary | undefined>()));
    if (!known.has(classId)) known.set(classId, this.findTarget(callee, classId));
    return known.get(classId);
  }

  /** The methods whose own code reads a field. */
  readersOf(variable: Variable): MethodSummary[] {
    const { name, classId } = variable;
    const reads = (method: MethodSummary): boolean =>
      method.events.some(
        (event) => event.kind === "get" && event.field.name === name && event.field.classId === classId,
      );
    // A file that reads an instance field has the shape of its class.
    const users = this.summaries.filter(({ shapes }) => variable.isStatic || shapes.has(classId));
    return users.flatMap(({ methods }) => methods.filter(reads));
  }

  /** Its own file writes it only while an object is made or set up. */
  isSetOnce(variable: Variable): boolean {
    if (variable.isFinal) return true;
    const file = this.program.classById(variable.classId)?.file;
    const writesLater = ({ heading, sketch, events }: MethodSummary): boolean =>
      heading.kind !== "constructor" &&
      sketch.jmh?.kind !== "setup" &&
      events.some((event) => isFieldAccess(event) && event.kind === "put" && this.variable(event.field) === variable);
    return file !== undefined && !this.program.summaryOf(file)!.methods.some(writesLater);
  }

  namedBy(callee: Callee): MethodSummary | undefined {
    return callee.inLibrary ? undefined : this.targetOf(callee, { classId: callee.classId });
  }

  /** A class's own or inherited method. */
  methodIn(classId: string, name: string, arity: number): MethodSummary | undefined {
    return this.program.memo(`${name}/${arity}`, classId, () =>
      (this.program.classById(classId)?.ancestors ?? [])
        .flatMap((ancestor) => this.program.methodsOf(ancestor, name))
        .find(({ heading, isStatic }) => heading.parameters.length === arity && !isStatic),
    );
  }

  private findTarget(callee: Callee, classId: string | undefined): MethodSummary | undefined {
    const { program } = this;
    if (!callee.isVirtual) return declaredMethod(program, callee.classId, callee);
    const receiver = classId === undefined ? undefined : program.classById(classId);
    const exact = receiver && dispatch(program, [{ id: receiver.id, receiver, weight: 1 }], callee).at(0)?.method;
    if (exact || callee.inLibrary) return exact;
    const population = populationOf(program, callee.classId);
    const targets = population ? dispatch(program, population, callee) : [];
    return targets.length === 1 && targets[0].method?.heading.kind !== "lambda" ? targets[0].method : undefined;
  }

  /** Objects of this type point to more of their kind. */
  isLinked(type: string): boolean {
    return [...this.program.classesNamed(type)].some(({ ancestors }) =>
      ancestors.some((id) => {
        const shape = this.shapeOf(id);
        return shape?.fields.some((field) => field.type === shape.name);
      }),
    );
  }

  /** Of a class in the sources. */
  shapeOf(classId: string): ClassShape | undefined {
    const file = this.program.classById(classId)?.file;
    return file === undefined ? undefined : this.program.summaryOf(file)!.shapes.get(classId);
  }
}
