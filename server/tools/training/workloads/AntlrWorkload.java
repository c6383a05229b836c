package workloads;

import org.antlr.v4.codegen.CodeGenerator;
import org.antlr.v4.runtime.*;
import org.antlr.v4.tool.Grammar;

/** Reads a grammar, generates its parser and interprets it. */
public class AntlrWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new AntlrWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    for (int i = 0; i < scaled(15); i++) {
      Grammar grammar = new Grammar("""
          grammar Script;
          file : statement+ EOF ;
          statement : name=ID '=' value ';' # Set | 'if' value statement ('else' statement)? # If | '{' statement* '}' # Block ;
          value : value op=('*' | '/') value | value ('+' | '-') value | ID '(' (args+=value (',' args+=value)*)? ')' | ID | INT ;
          ID : LETTER (LETTER | [0-9])* ;
          INT : '0'..'9'+ ;
          fragment LETTER : [a-zA-Z_] ;
          SPACE : ([ \\t\\n]+ | '#' ~[\\n]*) -> skip ;
          """);
      keep(grammar);
      use(CodeGenerator.create(grammar).generateParser().render().length());
      Lexer lexer = grammar.createLexerInterpreter(CharStreams.fromString("if a { " + word() + " = f(1, b * 2) + 3; } else c = 4;"));
      use(grammar.createParserInterpreter(new CommonTokenStream(lexer)).parse(0).getText());
    }
  }
}
