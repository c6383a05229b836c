package workloads;

import org.commonmark.node.*;
import org.commonmark.parser.*;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.markdown.MarkdownRenderer;
import org.commonmark.renderer.text.TextContentRenderer;

/** a: renders long manuals as HTML. b: rewrites short, nested chat messages, and renders them in every format. */
public class CommonmarkWorkload extends Workload {
  public static void main(String[] args) throws Exception {
    new CommonmarkWorkload().run(args);
  }

  private String sentence() {
    return text(3 + skewed(12)) + pick(" ", " ", ", ", " `" + word() + "()` ", " *" + text(2) + "* ", " **" + word() + "** ",
        " [" + text(2) + "](/" + word() + " \"title\") ", " [guide] ", " &amp; ") + word() + ".\n";
  }

  @Override
  void inputA() {
    Parser parser = Parser.builder().build();
    HtmlRenderer renderer = HtmlRenderer.builder().build();
    for (int i = 0; i < scaled(5000); i++) {
      StringBuilder manual = new StringBuilder("[guide]: /guide \"The guide\"\n\n");
      for (int block = 0; block < 25; block++) {
        manual.append(switch (random.nextInt(10)) {
          case 0 -> "## " + text(3) + "\n";
          case 1 -> "```java\n" + text(5) + "\n  if (a < b) " + word() + "();\n```\n";
          case 2 -> "- " + sentence() + "- " + sentence() + "- " + sentence();
          case 3 -> pick("---\n", "    " + text(4) + "\n", "<div>\n" + text(4) + "\n</div>\n", "![figure](a.png)\n");
          default -> sentence() + sentence() + sentence();
        }).append('\n');
      }
      Node document = parser.parse(manual.toString());
      keep(document);
      use(renderer.render(document));
      if (i % 50 == 0) use(TextContentRenderer.builder().build().render(document));
    }
  }

  @Override
  void inputB() {
    Parser parser = Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES).build();
    HtmlRenderer html = HtmlRenderer.builder().escapeHtml(true).sanitizeUrls(true).percentEncodeUrls(true).build();
    MarkdownRenderer markdown = MarkdownRenderer.builder().build();
    TextContentRenderer plain = TextContentRenderer.builder().build();
    for (int i = 0; i < scaled(20_000); i++) {
      StringBuilder message = new StringBuilder();
      for (int line = skewed(12); line >= 0; line--) {
        message.append(pick("", "", "> ", "> > ", "1. ", "   * ", "\n", "# ")).append(text(1 + skewed(5)));
        message.append(pick("", " _" + word() + "_", " ***wow** ok*", " <https://example.org/é>", " \\* 2*3", " <kbd>x</kbd>",
            " [broken](", "  ", " ``a`b``", " [it](x)", "\n===")).append('\n');
      }
      Node document = parser.parse(message.toString());
      document.accept(new AbstractVisitor() {
        @Override
        public void visit(Link link) {
          link.insertAfter(new Text(" (link)"));
        }

        @Override
        public void visit(HtmlInline tag) {
          tag.unlink();
        }
      });
      use(html.render(document));
      use(i % 2 == 0 ? markdown.render(document) : plain.render(document));
    }
  }
}
