package oopredict.recorder;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The agent's arguments: {@code output=FILE,include=PACKAGE,snapshot=SECONDS,threads=all}. Only
 * {@code oopredict record} gives {@code heap=FOLDER} and {@code objects=FOLDER,window=N,from=CLASS#METHOD}.
 */
final class Options {
  Path output = Path.of("oopredict.recording");
  /** Internal names, such as {@code com/example}. Empty for all but the JDK's classes. */
  final List<String> packages = new ArrayList<>();
  /** The longest wait between two snapshots. */
  long snapshotMillis = 30_000;
  /** Whether each access is checked for the threads that share its object. */
  boolean watchesThreads;
  /** Where to keep a heap dump, if anywhere. */
  Path dumpFolder;
  /** Where to keep a window of accesses and its dump, if anywhere. */
  Path windowFolder;

  int windowAccesses;
  /** The method whose first call opens the window. */
  String from;

  static Options parse(String arguments) {
    Options options = new Options();
    if (arguments == null || arguments.isEmpty()) return options;
    for (String argument : arguments.split(",")) {
      int equals = argument.indexOf('=');
      if (equals < 0 || equals == argument.length() - 1) throw unknown(argument);
      String escaped = argument.substring(equals + 1).replace("+", "%2B");
      String value = URLDecoder.decode(escaped, StandardCharsets.UTF_8);
      switch (argument.substring(0, equals)) {
        case "output":
          options.output = Path.of(value);
          break;
        case "include":
          options.packages.add(value.replace('.', '/'));
          break;
        case "snapshot":
          options.snapshotMillis = Math.round(Double.parseDouble(value) * 1000);
          if (options.snapshotMillis <= 0) throw unknown(argument);
          break;
        case "threads":
          if (!value.equals("all")) throw unknown(argument);
          options.watchesThreads = true;
          break;
        case "heap":
          options.dumpFolder = Path.of(value);
          break;
        case "objects":
          options.windowFolder = Path.of(value);
          break;
        case "window":
          options.windowAccesses = Integer.parseInt(value);
          break;
        case "from":
          options.from = value;
          break;
        default:
          throw unknown(argument);
      }
    }
    return options;
  }

  private static IllegalArgumentException unknown(String argument) {
    return new IllegalArgumentException(
        "'" + argument + "' is not output=FILE, include=PACKAGE, snapshot=SECONDS or threads=all");
  }
}
