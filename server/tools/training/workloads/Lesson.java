package workloads;

import java.io.File;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A workload that the model only learns from. It is never scored, so one input is enough. */
abstract class Lesson extends Workload {
  @Override
  final void inputB() {
    throw new IllegalArgumentException("This workload has only the input a");
  }

  /** Real input that is always at hand: the first files with an ending in a class's jar, or in its sources' jar. */
  static Map<String, byte[]> filesBeside(Class<?> type, String ending, int count) throws Exception {
    String jar = new File(type.getProtectionDomain().getCodeSource().getLocation().toURI()).getPath();
    Map<String, byte[]> files = new LinkedHashMap<>();
    try (ZipFile zip = new ZipFile(ending.equals(".java") ? jar.replaceAll("\\.jar$", "-sources.jar") : jar)) {
      for (var entry : zip.stream().filter(each -> each.getName().endsWith(ending)).toList()) {
        if (files.size() < count && !entry.getName().contains("-")) files.put(entry.getName(), read(zip, entry));
      }
    }
    return files;
  }

  private static byte[] read(ZipFile zip, ZipEntry entry) throws IOException {
    return zip.getInputStream(entry).readAllBytes();
  }

  final String catalog(int books) {
    StringBuilder xml = new StringBuilder("<?xml version='1.0'?><catalog xmlns:x='urn:x'><!-- books -->");
    for (int i = 0; i < books; i++) {
      xml.append("<book id='b" + i + "' x:shelf='" + skewed(9) + "'><title>" + text(3) + "</title>\n<price>" + skewed(90)
          + "</price><note>" + text(9) + " &amp; <em>" + word() + "</em><![CDATA[a < b]]></note></book>");
    }
    return xml + "</catalog>";
  }
}
