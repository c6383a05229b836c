package oopredict.recorder.output;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.Deflater;

/** Numbers and strings as docs/contributing/recording-format.md encodes them, compressed as they are written. */
final class Section {
  private static final int LONGEST_NUMBER = 10;

  private final ByteArrayOutputStream compressed = new ByteArrayOutputStream();
  private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
  private final Map<String, Integer> strings = new HashMap<>();
  private final byte[] pending = new byte[1 << 16];
  private final byte[] deflated = new byte[1 << 16];
  private int length;

  void number(long value) {
    if (length > pending.length - LONGEST_NUMBER) flush();
    long rest = value;
    for (; rest >= 0x80; rest >>>= 7) pending[length++] = (byte) (rest | 0x80);
    pending[length++] = (byte) rest;
  }

  void flag(boolean value) {
    number(value ? 1 : 0);
  }

  void string(String text) {
    Integer known = strings.get(text);
    number(known == null ? 0 : known);
    if (known != null) return;
    strings.put(text, strings.size() + 1);
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    number(bytes.length);
    for (byte each : bytes) {
      if (length == pending.length) flush();
      pending[length++] = each;
    }
  }

  byte[] finish() {
    flush();
    deflater.finish();
    while (!deflater.finished()) drain();
    deflater.end();
    return compressed.toByteArray();
  }

  private void flush() {
    deflater.setInput(pending, 0, length);
    while (!deflater.needsInput()) drain();
    length = 0;
  }

  private void drain() {
    compressed.write(deflated, 0, deflater.deflate(deflated));
  }
}
