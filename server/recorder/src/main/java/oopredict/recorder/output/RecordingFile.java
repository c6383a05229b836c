package oopredict.recorder.output;

import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Puts this JVM's part into a recording, and keeps the parts of all other JVMs that were given the same file. */
final class RecordingFile {
  private static final byte[] MAGIC = "OOPREC\r\n".getBytes(StandardCharsets.US_ASCII);
  private static final int VERSION = 2;
  private static final int SNAPSHOT = 1;
  private static final int HAS_MEMORY = 2;
  private static final int PART_HEADER = Long.BYTES + 1 + 2 * Integer.BYTES;
  private static final String ENDING = ".recording";
  private static final String TEMPORARY_ENDING = ".tmp";
  private static final long MAX_WRITE_MILLIS = 600_000;

  private final long run = System.currentTimeMillis() << 20 ^ System.nanoTime();
  private final Path file;
  private final File temporary;
  /** In a folder, each JVM has a file to itself. */
  private final boolean shared;

  RecordingFile(Path output) throws IOException {
    shared = !Files.isDirectory(output);
    Path chosen = shared ? output.toAbsolutePath() : output.resolve(Long.toHexString(run) + ENDING);
    file = Files.exists(chosen) ? chosen.toRealPath() : chosen.toAbsolutePath();
    if (!Files.isWritable(file.getParent())) throw new IOException("can't write in " + file.getParent());
    temporary = new File(file + TEMPORARY_ENDING);
    otherParts();
    if (!shared) clearLeftovers(output);
  }

  void write(byte[] counts, byte[] traces, boolean partial) throws IOException {
    ByteBuffer part = ByteBuffer.allocate(PART_HEADER + counts.length + traces.length);
    byte flags = (byte) (HAS_MEMORY | (partial ? SNAPSHOT : 0));
    part.putLong(run).put(flags).putInt(counts.length).putInt(traces.length).put(counts).put(traces);
    if (!shared) {
      replace(List.of(part.array()));
      return;
    }
    // The program may have removed it, as a build's `clean` does.
    Files.createDirectories(file.getParent());
    try (FileOutputStream lock = new FileOutputStream(file + ".lock")) {
      lock.getChannel().lock();
      List<byte[]> parts = otherParts();
      parts.add(part.array());
      replace(parts);
    }
  }

  private void replace(List<byte[]> parts) throws IOException {
    try {
      try (DataOutputStream out = new DataOutputStream(new FileOutputStream(temporary))) {
        out.write(MAGIC);
        out.writeInt(VERSION);
        out.writeInt(parts.size());
        for (byte[] part : parts) out.write(part);
      }
      Files.move(temporary.toPath(), file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      temporary.delete();
    }
  }

  /** Of JVMs that were killed while they wrote. A shared file has one temporary file, which the next write replaces. */
  private static void clearLeftovers(Path folder) {
    File[] files = folder.toFile().listFiles();
    if (files == null) return;
    for (File each : files) {
      if (!each.getName().endsWith(ENDING + TEMPORARY_ENDING)) continue;
      if (System.currentTimeMillis() - each.lastModified() > MAX_WRITE_MILLIS) each.delete();
    }
  }

  private List<byte[]> otherParts() throws IOException {
    List<byte[]> parts = new ArrayList<>();
    if (!Files.exists(file)) return parts;
    if (!Files.isRegularFile(file)) throw notARecording();
    try (InputStream in = new FileInputStream(file.toFile())) {
      byte[] magic = in.readNBytes(MAGIC.length);
      if (magic.length == 0) return parts;
      if (!Arrays.equals(magic, MAGIC)) throw notARecording();
      ByteBuffer bytes = ByteBuffer.wrap(in.readAllBytes());
      int version = bytes.getInt();
      if (version < 1 || version > VERSION) throw notARecording();
      for (int left = bytes.getInt(); left > 0; left--) {
        int start = bytes.position();
        long partRun = bytes.getLong();
        bytes.get();
        bytes.position(start + PART_HEADER + bytes.getInt() + bytes.getInt());
        if (partRun != run) parts.add(Arrays.copyOfRange(bytes.array(), start, bytes.position()));
      }
    } catch (BufferUnderflowException | IllegalArgumentException truncated) {
      throw notARecording();
    }
    return parts;
  }

  private IOException notARecording() {
    return new IOException(file + " exists and is not a whole recording that this version can add to");
  }
}
