package workloads;

import java.util.*;
import org.yaml.snakeyaml.*;

/** Writes and reads configuration files. */
public class SnakeyamlWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new SnakeyamlWorkload().run(args);
  }

  private Object value(int depth) {
    if (depth == 0) return pick(word(), text(20), skewed(999), true, 1.5, null, "two\nlines");
    if (random.nextInt(3) == 0) return words(skewed(6));
    Map<String, Object> map = new LinkedHashMap<>();
    for (String key : words(1 + skewed(6))) map.put(key, value(random.nextInt(depth)));
    return map;
  }

  @Override
  void inputA() throws Exception {
    for (int i = 0; i < scaled(800); i++) {
      DumperOptions options = new DumperOptions();
      options.setDefaultFlowStyle(pick(DumperOptions.FlowStyle.BLOCK, DumperOptions.FlowStyle.AUTO));
      Yaml yaml = new Yaml(options);
      String text = yaml.dump(Map.of("root", value(3)));
      use((Object) yaml.load("# settings\nbase: &base {a: 1, b: \"two\"}\nmore:\n  <<: *base\n" + text));
    }
  }
}
