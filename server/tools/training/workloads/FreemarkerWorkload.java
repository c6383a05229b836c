package workloads;

import freemarker.template.*;
import java.io.StringWriter;
import java.util.*;
import java.util.stream.IntStream;

/** Parses and fills page templates. */
public class FreemarkerWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new FreemarkerWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
    configuration.setLocale(Locale.US);
    String page = """
        <#ftl output_format="HTML"><#macro row item bold=false><td<#if bold> class="b"</#if>>${item.name?cap_first}<#nested></td></#macro>
        <#function twice n><#return n * 2></#function><#assign total = 0>
        <#list items?sort_by("name") as item><@row item=item bold=item?is_first>${item.note!"none"} ${twice(item.price)}</@row>
        <#assign total += item.price><#switch item.price % 3><#case 0>a<#break><#default>b</#switch><#sep>, <#else>empty</#list>
        <#if total gt 100 && title?length < 30>${title?upper_case?replace("A", "o")}<#elseif title??>${total?string("0.00")}</#if>
        ${items?filter(i -> i.price > 5)?map(i -> i.name)?join("; ")} <#list 1..3 as n>${n?c}</#list> ${locale.country}
        """;
    for (int i = 0; i < scaled(400); i++) {
      var items = IntStream.range(0, skewed(30)).mapToObj(n -> Map.of("name", word(), "price", skewed(50))).toList();
      StringWriter out = new StringWriter();
      new Template("page", page, configuration).process(Map.of("title", text(3), "items", items, "locale", Locale.UK), out);
      use(out);
    }
  }
}
