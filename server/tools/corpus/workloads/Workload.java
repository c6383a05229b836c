package workloads;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Takes the arguments {@code a|b|c SCALE}, and prints a checksum that is the same in every run. */
abstract class Workload {
  private static final String[] SYLLABLES = {
    "an", "ber", "co", "dal", "en", "fi", "gor", "hu", "is", "jo", "ka", "lem", "mo", "nu", "or", "pe", "ri", "sto", "ta"
  };

  private static final List<Object> KEPT = new ArrayList<>();

  final Random random = new Random(1);
  int seed;
  private double scale;
  private long checksum;

  abstract void inputA() throws Exception;

  abstract void inputB() throws Exception;

  final void run(String[] args) throws Exception {
    scale = Double.parseDouble(args[1]);
    seed = 1 + List.of("a", "b", "c").indexOf(args[0]);
    random.setSeed(seed);
    switch (args[0]) {
      case "a", "c" -> inputA();
      case "b" -> inputB();
      default -> throw new IllegalArgumentException("The input is a, b or c, not " + args[0]);
    }
    System.out.println("checksum " + Long.toHexString(checksum));
  }

  final int scaled(int count) {
    return Math.max(1, (int) (count * scale));
  }

  /** With -Dkeep=true it stays alive, as in a program that holds what it has built. */
  final void keep(Object built) {
    if (Boolean.getBoolean("keep")) KEPT.add(built);
  }

  final void use(long result) {
    checksum = checksum * 31 + result;
  }

  final void use(Object result) {
    use(String.valueOf(result).hashCode());
  }

  /** Below {@code bound}, with small values far likelier, as with words and popular keys. */
  final int skewed(int bound) {
    return (int) Math.pow(bound + 1, random.nextDouble()) - 1;
  }

  @SafeVarargs
  final <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }

  final String word() {
    StringBuilder word = new StringBuilder();
    for (int rank = skewed(20_000) + SYLLABLES.length; rank > 0; rank /= SYLLABLES.length) {
      word.append(SYLLABLES[rank % SYLLABLES.length]);
    }
    return word.toString();
  }

  final List<String> words(int count) {
    List<String> words = new ArrayList<>();
    while (words.size() < count) words.add(word());
    return words;
  }

  final String text(int wordCount) {
    return String.join(" ", words(wordCount));
  }
}
