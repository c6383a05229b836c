package workloads;

import java.io.*;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.*;

/** Compiles and runs stylesheets and queries. */
public class SaxonWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new SaxonWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    Processor saxon = new Processor(false);
    String stylesheet = """
        <xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:x="urn:x">
        <xsl:output method="html" indent="yes"/><xsl:key name="shelf" match="book" use="@x:shelf"/>
        <xsl:template match="/"><html><xsl:for-each-group select="//book" group-by="@x:shelf"><xsl:sort select="current-grouping-key()"/>
        <h1 title="{count(key('shelf', @x:shelf))}"><xsl:value-of select="sum(current-group()/price)"/></h1>
        <xsl:apply-templates select="current-group()"/></xsl:for-each-group></html></xsl:template>
        <xsl:template match="book[price > 20]"><xsl:variable name="name" select="upper-case(title)"/><p><xsl:number/>
        <xsl:choose><xsl:when test="contains($name, 'AN')"><xsl:copy-of select="note"/></xsl:when>
        <xsl:otherwise><xsl:value-of select="tokenize($name, ' +')[last()]"/></xsl:otherwise></xsl:choose></p></xsl:template>
        </xsl:stylesheet>
        """;
    for (int i = 0; i < scaled(40); i++) {
      XdmNode books = saxon.newDocumentBuilder().build(new StreamSource(new StringReader(catalog(5 + skewed(200)))));
      keep(books);
      StringWriter page = new StringWriter();
      saxon.newXsltCompiler().compile(new StreamSource(new StringReader(stylesheet))).load30()
          .transform(books.asSource(), saxon.newSerializer(page));
      XQueryEvaluator query = saxon.newXQueryCompiler()
          .compile("for $b in //book let $p := number($b/price) where $p < 30 order by $p return <r n='{$b/@id}'>{$p}</r>").load();
      query.setContextItem(books);
      use(page + " " + query.evaluate());
    }
  }
}
