package oopredict.recorder.output;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oopredict.recorder.model.Count;
import oopredict.recorder.model.Event;
import oopredict.recorder.model.Field;
import oopredict.recorder.model.Fields;
import oopredict.recorder.model.Method;
import oopredict.recorder.model.Program;
import oopredict.recorder.model.Reservoir;
import oopredict.recorder.model.Sharing;
import oopredict.recorder.model.Trace;
import oopredict.recorder.runtime.Counters;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Encodes what this JVM has recorded so far, as docs/contributing/recording-format.md lays it out. */
final class PartWriter {
  private static final int GET = 0;
  private static final int PUT = 1;
  private static final int CALL = 2;
  private static final int VIRTUAL_CALL = 3;
  private static final int JUMP = 4;
  private static final int JUMP_ON_CONSTANT = 5;
  private static final int SWITCH = 6;
  private static final int READ = 0;
  private static final int WRITTEN = 1;
  private static final int SHARED = 2;
  private static final String[] COMPARISONS = {"==", "!=", "<", ">=", ">", "<="};
  private static final Trace EMPTY = Trace.returning(Trace.NO_STEPS, null);

  final Section counts = new Section();
  final Section traces = new Section();
  /** The reads and the writes of each field. */
  private final Map<Field, long[]> totals = new HashMap<>();

  private final Map<String, String> binaryNames = new HashMap<>();
  /** Whether the method being written has been called. If not, its counters need no reading. */
  private boolean ran;

  /** The fields come last, so that they include all that the program reaches meanwhile. */
  void write() {
    List<Method> methods = Program.methods();
    counts.number(methods.size());
    for (Method method : methods) writeMethod(method);
    List<Field> fields = Fields.all();
    counts.number(fields.size());
    for (Field field : fields) writeField(field);
    writeAffinity(fields);
    List<Map.Entry<String, String>> skipped = Program.skipped();
    counts.number(skipped.size());
    for (Map.Entry<String, String> entry : skipped) {
      writeClass(entry.getKey());
      counts.string(entry.getValue());
    }
    if (Sharing.watched) writeSharing(fields);
  }

  private void writeSharing(List<Field> fields) {
    List<long[]> uses = new ArrayList<>();
    List<long[]> crossings = new ArrayList<>();
    for (Field field : fields) {
      if (field.used) uses.add(new long[] {field.id, field.shared ? SHARED : field.written ? WRITTEN : READ});
      for (Map.Entry<Field, Long> crossing : field.crossings().entrySet()) {
        // A running program may have reached more fields since they were listed.
        int used = crossing.getKey().id;
        if (used < fields.size()) crossings.add(new long[] {field.id, used, crossing.getValue()});
      }
    }
    writeRows(uses);
    writeRows(crossings);
  }

  private void writeMethod(Method method) {
    Map<Trace, Integer> sampled = method.traces.traces();
    long calls = Counters.total(method.counter);
    ran = calls > 0;
    writeClass(method.owner);
    counts.string(method.name);
    Type[] parameters = Type.getArgumentTypes(method.descriptor);
    counts.number(parameters.length);
    for (Type parameter : parameters) counts.string(parameter.getClassName());
    counts.flag(method.generated);
    counts.number(method.codeSize);
    counts.number(calls);
    counts.number(method.events.size());
    for (Event event : method.events) {
      counts.number(event.line);
      if (event instanceof Event.Access) writeAccess((Event.Access) event);
      else if (event instanceof Event.Invocation) writeCall((Event.Invocation) event);
      else if (event instanceof Event.Jump) writeJump((Event.Jump) event);
      else writeSwitch((Event.Switch) event);
    }
    boolean inert = method.kind == Method.Kind.INERT && ran;
    writeTraces(inert ? Map.of(EMPTY, (int) Math.min(calls, Reservoir.SIZE)) : sampled);
  }

  private long total(Count count) {
    return ran ? Counters.total(count) : 0;
  }

  private void writeAccess(Event.Access access) {
    Field field = access.field();
    counts.number(access.put ? PUT : GET);
    counts.number(field.id);
    if (!totals.containsKey(field)) totals.put(field, new long[2]);
    totals.get(field)[access.put ? PUT : GET] += total(access.count);
  }

  private void writeCall(Event.Invocation call) {
    long count = total(call.count);
    counts.number(call.virtual ? VIRTUAL_CALL : CALL);
    writeClass(call.owner);
    counts.string(call.name);
    counts.number(count);
    if (!call.virtual) return;
    List<Map.Entry<String, Long>> receivers = List.of();
    if (count > 0) receivers = call.receivers != null ? call.receivers.counts() : List.of(Map.entry(call.owner, count));
    double sampled = 0;
    for (Map.Entry<String, Long> receiver : receivers) sampled += receiver.getValue();
    counts.number(receivers.size());
    for (Map.Entry<String, Long> receiver : receivers) {
      writeClass(receiver.getKey());
      counts.number(Math.max(1, Math.round(receiver.getValue() / sampled * count)));
    }
  }

  private void writeJump(Event.Jump jump) {
    counts.number(jump.constant == null ? JUMP : JUMP_ON_CONSTANT);
    if (jump.opcode == Opcodes.IFNULL) counts.string("null");
    else if (jump.opcode == Opcodes.IFNONNULL) counts.string("nonnull");
    else counts.string(COMPARISONS[(jump.opcode - Opcodes.IFEQ) % COMPARISONS.length]);
    counts.number(total(jump.taken));
    counts.number(total(jump.notTaken));
    if (jump.constant != null) counts.number(Integer.toUnsignedLong(jump.constant));
  }

  private void writeSwitch(Event.Switch event) {
    counts.number(SWITCH);
    counts.number(event.targets.length);
    for (Count target : event.targets) counts.number(total(target));
    counts.number(event.defaultTarget);
  }

  private void writeField(Field field) {
    long[] total = totals.getOrDefault(field, new long[2]);
    writeClass(field.owner.name);
    counts.string(field.name);
    counts.string(Type.getType(field.descriptor).getClassName());
    counts.number(total[GET]);
    counts.number(total[PUT]);
    counts.flag(field.writers.areSeveral());
    counts.number(field.kind.ordinal());
  }

  private void writeAffinity(List<Field> fields) {
    List<long[]> pairs = new ArrayList<>();
    for (Field field : fields) {
      for (Field earlier : Fields.before(field)) {
        long count = field.affinity[earlier.position];
        if (count > 0) pairs.add(new long[] {earlier.id, field.id, count});
      }
    }
    writeRows(pairs);
  }

  private void writeRows(List<long[]> rows) {
    counts.number(rows.size());
    for (long[] row : rows) {
      for (long value : row) counts.number(value);
    }
  }

  private void writeTraces(Map<Trace, Integer> sampled) {
    traces.number(sampled.size());
    for (Map.Entry<Trace, Integer> entry : sampled.entrySet()) {
      Trace trace = entry.getKey();
      traces.number(entry.getValue());
      writeTrace(trace);
      traces.flag(trace.memory != null);
      if (trace.memory != null) writeTrace(trace.memory);
    }
  }

  private void writeTrace(Trace trace) {
    traces.number(trace.end.ordinal());
    traces.number(trace.ownEnd.ordinal());
    writeSteps(trace.steps);
    traces.flag(trace.own != trace.steps);
    if (trace.own != trace.steps) writeSteps(trace.own);
  }

  private void writeSteps(int[] steps) {
    traces.number(steps.length);
    for (int step : steps) traces.number(step);
  }

  private void writeClass(String internalName) {
    String name = binaryNames.get(internalName);
    if (name == null) {
      name = Type.getObjectType(internalName.replace('.', '/')).getClassName();
      binaryNames.put(internalName, name);
    }
    counts.string(name);
  }
}
