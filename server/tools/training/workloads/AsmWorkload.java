package workloads;

import org.objectweb.asm.*;

/** Reads class files and writes them again. */
public class AsmWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new AsmWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    for (int i = 0; i < scaled(20); i++) {
      for (byte[] bytes : filesBeside(ClassReader.class, ".class", 99).values()) {
        ClassWriter writer = new ClassWriter(pick(0, ClassWriter.COMPUTE_MAXS, ClassWriter.COMPUTE_FRAMES));
        keep(writer);
        new ClassReader(bytes).accept(writer, pick(0, 0, ClassReader.EXPAND_FRAMES));
        use(writer.toByteArray().length);
      }
    }
  }
}
