package workloads;

import com.github.javaparser.StaticJavaParser;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.printer.lexicalpreservation.LexicalPreservingPrinter;

/** Parses, searches and prints its own sources. */
public class JavaparserWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new JavaparserWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    for (byte[] source : filesBeside(CompilationUnit.class, ".java", scaled(80)).values()) {
      CompilationUnit unit = StaticJavaParser.parse(new String(source, "UTF-8"));
      keep(unit);
      use(unit.clone());
      if (source.length > 8000) continue;
      LexicalPreservingPrinter.setup(unit);
      unit.findFirst(MethodCallExpr.class).ifPresent(call -> call.setName(word()));
      use(LexicalPreservingPrinter.print(unit));
    }
  }
}
