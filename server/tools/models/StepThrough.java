import com.sun.jdi.*;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.io.*;
import java.util.*;

/**
 * Runs {@code Operations} in a second JVM and steps through each operation, one instruction at a time. The recorder
 * can't do this, since it runs on the classes in question. Prints a line for each: its name, then its accesses.
 *
 * <p>Argument: the folder of the class files.
 */
public class StepThrough {
  private static final int IALOAD = 46, IASTORE = 79, GETSTATIC = 178, PUTSTATIC = 179, PUTFIELD = 181;
  private static final int INVOKEVIRTUAL = 182, INVOKESTATIC = 184;
  private static final String[] ELEMENTS = {"int", "long", "float", "double", "java.lang.Object", "byte", "char", "short"};

  private final VirtualMachine vm;
  private final Map<Method, byte[]> code = new HashMap<>();
  private final Map<ReferenceType, Object[]> pools = new HashMap<>();
  private final List<Location> steps = new ArrayList<>();
  private StepRequest stepping;

  private StepThrough(VirtualMachine vm) {
    this.vm = vm;
  }

  public static void main(String[] args) throws Exception {
    LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
    var arguments = connector.defaultArguments();
    arguments.get("main").setValue("Driver");
    arguments.get("options").setValue("-Xint -cp \"" + args[0] + '"');
    VirtualMachine vm = connector.launch(arguments);
    new StepThrough(vm).run();
    vm.process().getErrorStream().transferTo(System.err);
    System.exit(vm.process().waitFor());
  }

  private void run() throws Exception {
    ClassPrepareRequest prepared = vm.eventRequestManager().createClassPrepareRequest();
    prepared.addClassFilter("Driver");
    prepared.enable();
    while (true) {
      EventSet events = vm.eventQueue().remove();
      for (Event event : events) {
        if (event instanceof VMDisconnectEvent || event instanceof VMDeathEvent) return;
        if (event instanceof StepEvent step) steps.add(step.location());
        else if (event instanceof BreakpointEvent stop) toggle(stop.thread());
        else if (event instanceof ClassPrepareEvent driver) {
          Location mark = driver.referenceType().methodsByName("mark").get(0).location();
          vm.eventRequestManager().createBreakpointRequest(mark).enable();
        }
      }
      events.resume();
    }
  }

  private void toggle(ThreadReference thread) throws IOException {
    if (stepping != null) {
      vm.eventRequestManager().deleteEventRequest(stepping);
      stepping = null;
      print();
      return;
    }
    steps.clear();
    stepping = vm.eventRequestManager().createStepRequest(thread, StepRequest.STEP_MIN, StepRequest.STEP_INTO);
    stepping.setSuspendPolicy(EventRequest.SUSPEND_NONE);
    stepping.enable();
  }

  /** The steps before the operation's first and after its last are those of reflection. */
  private void print() throws IOException {
    int first = 0;
    while (!steps.get(first).declaringType().name().equals("Operations")) first++;
    Method operation = steps.get(first).method();
    int last = steps.size() - 1;
    while (!steps.get(last).method().equals(operation)) last--;
    StringJoiner line = new StringJoiner("\t").add(operation.name());
    for (Location step : steps.subList(first, last + 1)) {
      String access = isHandles(step.declaringType().name()) ? null : accessAt(step);
      if (access != null) line.add(access);
    }
    System.out.println(line);
  }

  private static boolean isHandles(String className) {
    return className.startsWith("java.lang.invoke.") || className.equals("jdk.internal.misc.Unsafe");
  }

  /** As `get java.util.HashMap.table java.util.HashMap$Node[]`. What a handle or native code reaches is a `?`. */
  private String accessAt(Location step) throws IOException {
    byte[] bytes = code.computeIfAbsent(step.method(), Method::bytecodes);
    int at = (int) step.codeIndex();
    int opcode = bytes[at] & 0xFF;
    for (int base : new int[] {IALOAD, IASTORE}) {
      if (opcode < base || opcode >= base + ELEMENTS.length) continue;
      String element = ELEMENTS[opcode - base];
      return (base == IALOAD ? "get " : "put ") + element + "[].[] " + element;
    }
    if ((opcode < GETSTATIC || opcode > PUTFIELD) && opcode != INVOKEVIRTUAL && opcode != INVOKESTATIC) return null;
    Object[] pool = poolOf(step.declaringType());
    int[] member = (int[]) pool[(bytes[at + 1] & 0xFF) << 8 | bytes[at + 2] & 0xFF];
    String owner = ((String) pool[((int[]) pool[member[0]])[0]]).replace('/', '.');
    String name = (String) pool[((int[]) pool[member[1]])[0]];
    if (opcode == INVOKESTATIC) return name.equals("arraycopy") ? "?" : null;
    if (opcode == INVOKEVIRTUAL) return isHandles(owner) && name.matches("(get|set|put|compare|weak).*") ? "?" : null;
    // A lambda's class is hidden, and has another name than the one that it calls itself by.
    Field field = vm.classesByName(owner).stream().findFirst().orElse(step.declaringType()).fieldByName(name);
    String op = opcode == PUTFIELD || opcode == PUTSTATIC ? "put " : "get ";
    return op + field.declaringType().name() + '.' + name + ' ' + field.typeName() + (field.isStatic() ? " static" : "");
  }

  /** Texts are strings, and entries that point to others are their indexes. The tags are those of JVMS 4.4. */
  private Object[] poolOf(ReferenceType type) throws IOException {
    if (pools.containsKey(type)) return pools.get(type);
    Object[] pool = new Object[type.constantPoolCount()];
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(type.constantPool()));
    for (int index = 1; index < pool.length; index++) {
      switch (in.readByte()) {
        case 1 -> pool[index] = in.readUTF();
        case 5, 6 -> pool[index++] = in.readLong();
        case 7, 8, 16, 19, 20 -> pool[index] = new int[] {in.readUnsignedShort()};
        case 15 -> in.skipBytes(3);
        default -> pool[index] = new int[] {in.readUnsignedShort(), in.readUnsignedShort()};
      }
    }
    pools.put(type, pool);
    return pool;
  }
}
