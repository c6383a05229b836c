package workloads;

import org.jsoup.Jsoup;
import org.jsoup.nodes.*;
import org.jsoup.parser.Parser;
import org.jsoup.safety.Safelist;

/** a: scrapes well-formed pages. b: cleans and rewrites sloppy comments, and reads XML feeds. */
public class JsoupWorkload extends Workload {
  public static void main(String[] args) throws Exception {
    new JsoupWorkload().run(args);
  }

  private String page() {
    StringBuilder html = new StringBuilder("<!DOCTYPE html><html lang=en><head><meta charset=utf-8><title>" + text(4)
        + "</title><style>p { margin: 0 }</style><script>if (a < b) go();</script></head><body><nav><ul>");
    for (String link : words(8)) html.append("<li><a class=\"menu item\" href=\"/" + link + "\">" + link + "</a></li>\n");
    html.append("</ul></nav>");
    for (int i = skewed(25); i >= 0; i--) {
      html.append("<div class=\"post " + word() + "\" id=\"p" + i + "\"><h2>" + text(4) + "</h2>\n<p>" + text(25)
          + " &amp; <em>" + text(2) + "</em><img src=\"" + word() + ".png\" alt=\"\"></p><!-- end --></div>\n");
    }
    html.append("<table><tbody>");
    for (int i = skewed(30); i >= 0; i--) html.append("<tr><td>" + word() + "</td><td data-n=\"" + i + "\">" + i + "</td></tr>");
    return html + "</tbody></table><form><input name=q value=x><select name=s><option>1</select></form></body></html>";
  }

  @Override
  void inputA() {
    for (int i = 0; i < scaled(2500); i++) {
      Document page = Jsoup.parse(page(), "https://example.org/");
      keep(page);
      use(page.title());
      for (Element link : page.select("nav a[href]")) use(link.absUrl("href"));
      use(page.select("div.post > h2, #p1 em").eachText());
      use(page.select(pick("tr:nth-child(2n) td:last-child", "div:has(img[src$=.png]) p", "p:contains(anber)")).text());
      use(page.forms().get(0).formData());
      if (i % 5 == 0) use(page.outerHtml());
    }
  }

  private String comment() {
    StringBuilder html = new StringBuilder();
    for (int i = 3 + skewed(60); i > 0; i--) {
      html.append(pick("<b>", "<i>", "</b>", "</i>", "<P>", "<br/>", "<li>", "<blockquote>", "</div>", "&copy; &#8364; &nbsp",
          "<a href='https://example.org/x?a=1&b=2' onclick=go()>", "</a>", "<font color=red>", "<table><td>", "</table>",
          "<script>go()</script>", "<pre>\n", "<span style=\"x\">", " < ", "<textarea>x</textarea>"));
      html.append(text(skewed(6)));
    }
    return html.toString();
  }

  @Override
  void inputB() {
    Safelist allowed = Safelist.relaxed().addEnforcedAttribute("a", "rel", "nofollow");
    for (int i = 0; i < scaled(5000); i++) {
      use(Jsoup.clean(comment(), allowed));
      Element body = Jsoup.parseBodyFragment(comment()).body();
      body.select("script, textarea").remove();
      body.select("font").unwrap();
      body.select("b").tagName("strong").addClass("loud");
      body.select("a:not([rel])").attr("target", "_blank").removeAttr("onclick");
      body.prependElement("h3").text(text(3)).after("<hr>");
      use(body.clone().html());
      if (i % 4 > 0) continue;
      StringBuilder feed = new StringBuilder("<?xml version=\"1.0\"?><feed>");
      for (String id : words(10)) feed.append("<entry id=\"" + id + "\"><body><![CDATA[" + text(9) + "]]></body></entry>");
      use(Jsoup.parse(feed + "</feed>", Parser.xmlParser()).select("entry + entry > body").text());
    }
  }
}
