package workloads;

import com.google.re2j.*;

/** Compiles patterns and searches text. */
public class Re2jWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new Re2jWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    for (int i = 0; i < scaled(1500); i++) {
      Pattern pattern = Pattern.compile(pick("(\\w+)@([a-z.]+)", "(?i)^" + word() + "|" + word() + "$", "\\b[a-f]{2,4}o?\\b",
          "(an|ber|co)+[^ ]*?a", word() + "\\s+(\\d+|\\pL+)"));
      keep(pattern);
      Matcher matcher = pattern.matcher(text(30) + " jo@example.org 42");
      while (matcher.find()) use(matcher.group(matcher.groupCount()));
      use(pattern.matcher(text(8)).replaceAll("<$0>") + pattern.split(text(8)).length + pattern.matches(word()));
    }
  }
}
