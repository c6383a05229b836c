package workloads;

import com.ctc.wstx.stax.*;
import java.io.*;
import javax.xml.stream.*;

/** Copies XML documents, event by event. */
public class WoodstoxWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new WoodstoxWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    XMLInputFactory readers = new WstxInputFactory();
    XMLOutputFactory writers = new WstxOutputFactory();
    for (int i = 0; i < scaled(600); i++) {
      byte[] xml = catalog(1 + skewed(60)).getBytes("UTF-8");
      ByteArrayOutputStream copy = new ByteArrayOutputStream();
      XMLEventWriter writer = writers.createXMLEventWriter(copy);
      writer.add(readers.createXMLEventReader(new ByteArrayInputStream(xml)));
      writer.close();
      XMLStreamReader reader = readers.createXMLStreamReader(new StringReader(copy.toString("UTF-8")));
      while (reader.hasNext()) {
        if (reader.next() != XMLStreamConstants.START_ELEMENT) continue;
        use(reader.getLocalName().equals("title") ? reader.getElementText() : reader.getAttributeValue(null, "id"));
      }
    }
  }
}
