package workloads;

import com.fasterxml.jackson.annotation.*;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.*;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.*;
import java.math.BigDecimal;
import java.util.*;

/** a: binds orders to beans and back. b: edits trees of events, and binds them to records and maps. */
public class JacksonWorkload extends Workload {
  public enum State { OPEN, PAID, SENT }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
  @JsonSubTypes({@JsonSubTypes.Type(Card.class), @JsonSubTypes.Type(Voucher.class)})
  public interface Payment {}

  public record Card(String holder, int expiry) implements Payment {}

  public record Voucher(String code, BigDecimal value) implements Payment {}

  public static class Line {
    private String title;
    public int quantity;
    public double price;

    public String getTitle() { return title; }

    public void setTitle(String title) { this.title = title; }
  }

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public static class Order {
    @JsonProperty("order_id") public long id;
    public State state;
    public String note;
    public Payment payment;
    public List<Line> lines = new ArrayList<>();
    public Map<String, Integer> discounts = new TreeMap<>();
  }

  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Event(UUID eventId, String userName, boolean urgent, long[] timings, Set<String> tags, List<Event> causes) {}

  public static void main(String[] args) throws Exception {
    new JacksonWorkload().run(args);
  }

  private Order order() {
    Order order = new Order();
    order.id = random.nextLong();
    order.state = pick(State.values());
    order.note = random.nextInt(4) == 0 ? text(8) : null;
    order.payment = random.nextInt(5) > 0 ? new Card(text(2), 2030) : new Voucher(word(), BigDecimal.TEN);
    for (int i = skewed(12); i >= 0; i--) {
      Line line = new Line();
      line.setTitle(text(3));
      line.quantity = 1 + skewed(9);
      line.price = random.nextInt(10_000) / 100.0;
      order.lines.add(line);
    }
    for (int i = skewed(3); i > 0; i--) order.discounts.put(word(), i * 5);
    return order;
  }

  @Override
  void inputA() throws Exception {
    for (int service = 0; service < 12; service++) {
      ObjectMapper mapper = new ObjectMapper();
      keep(mapper);
      for (int i = 0; i < scaled(2500); i++) {
        byte[] json = mapper.writeValueAsBytes(List.of(order(), order()));
        List<Order> orders = mapper.readValue(json, new TypeReference<List<Order>>() {});
        use(orders.get(1).lines.size());
        if (i % 10 == 0) use(mapper.readTree(json).at("/0/payment/type").asText());
        if (i % 25 == 0) use(mapper.readerForUpdating(orders.get(0)).<Order>readValue("{\"state\":\"SENT\"}").state);
      }
    }
  }

  private ObjectNode event(ObjectMapper mapper, int depth) {
    ObjectNode event = mapper.createObjectNode();
    event.put("event_id", new UUID(random.nextLong(), random.nextLong()).toString());
    event.put("user_name", word()).put("urgent", random.nextInt(9) == 0).putNull("session");
    event.putArray("timings").add(skewed(900)).add(random.nextLong());
    event.putObject("extra").put(word(), random.nextInt(100) / 4.0);
    words(skewed(5)).forEach(event.putArray("tags")::add);
    ArrayNode causes = event.putArray("causes");
    for (int i = skewed(depth); i > 0; i--) causes.add(event(mapper, depth - 1));
    return event;
  }

  @Override
  void inputB() throws Exception {
    for (int service = 0; service < 12; service++) {
      ObjectMapper mapper = JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(SerializationFeature.INDENT_OUTPUT, SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .build();
      for (int i = 0; i < scaled(1200); i++) {
        String json = mapper.writeValueAsString(event(mapper, 4));
        ObjectNode tree = (ObjectNode) mapper.readTree(json);
        ObjectNode copy = tree.deepCopy();
        copy.remove(pick("extra", "session", "missing"));
        use(copy.equals(tree));
        use(tree.findValuesAsText("user_name"));
        Event event = mapper.treeToValue(copy, Event.class);
        use(mapper.valueToTree(event).path("causes").size());
        if (i % 3 == 0) use(mapper.writeValueAsString(mapper.readValue(json, Map.class)).length());
      }
    }
  }
}
