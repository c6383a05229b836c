package threaded;

import static threaded.Threaded.*;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.*;
import java.util.*;

/** Request threads share one mapper, with its caches of types, serialisers and deserialisers. */
public class JacksonThreads {
  public enum State { OPEN, SENT }

  public record Line(String title, int quantity) {}

  public static class Order {
    public long id;
    public State state;
    public Date placed;
    public List<Line> lines = new ArrayList<>();
    public Map<String, Object> notes = new HashMap<>();
  }

  public static void main(String[] args) throws Exception {
    ObjectMapper mapper = new ObjectMapper().disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS);
    inThreads((thread, random) -> {
      for (int i = 0; i < 1500; i++) {
        Order order = new Order();
        order.id = i;
        order.state = State.values()[i % 2];
        order.placed = new Date(i * 1000L);
        order.lines.add(new Line(text(random, 3), skewed(random, 9)));
        order.notes.put(word(random), i % 3 == 0 ? List.of(i) : word(random));
        String json = mapper.writeValueAsString(List.of(order));
        mapper.readValue(json, new TypeReference<List<Order>>() {});
        if (i % 4 == 0) mapper.treeToValue(mapper.readTree(json).get(0), Map.class);
      }
    });
  }
}
