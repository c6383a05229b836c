package workloads;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.function.BiFunction;
import org.apache.commons.compress.archivers.*;
import org.apache.commons.compress.archivers.ar.*;
import org.apache.commons.compress.archivers.cpio.*;
import org.apache.commons.compress.archivers.tar.*;
import org.apache.commons.compress.archivers.zip.*;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/** a: compressed tar and zip backups of text. b: many small binary files in zip, cpio and ar, with fast codecs. */
public class CompressWorkload extends Workload {
  private final CompressorStreamFactory codecs = new CompressorStreamFactory();
  private int fileCount;

  public static void main(String[] args) throws Exception {
    new CompressWorkload().run(args);
  }

  private <E extends ArchiveEntry> void pack(ArchiveOutputStream<E> archive, BiFunction<String, Integer, E> newEntry,
      byte[][] files) throws IOException {
    try (archive) {
      for (byte[] file : files) {
        archive.putArchiveEntry(newEntry.apply(word().substring(0, 4) + ++fileCount, file.length));
        archive.write(file);
        archive.closeArchiveEntry();
      }
    }
  }

  private void unpack(ArchiveInputStream<?> archive) throws IOException {
    try (archive) {
      for (ArchiveEntry entry; (entry = archive.getNextEntry()) != null; ) use(entry.getName() + archive.readAllBytes().length);
    }
  }

  private InputStream decoded(String codec, ByteArrayOutputStream bytes) throws Exception {
    return codecs.createCompressorInputStream(codec, new ByteArrayInputStream(bytes.toByteArray()));
  }

  private static TarArchiveEntry tarEntry(String name, int size) {
    TarArchiveEntry entry = new TarArchiveEntry(("backup/" + name).repeat(size % 9 + 1));
    entry.setSize(size);
    entry.setModTime(0);
    return entry;
  }

  @Override
  void inputA() throws Exception {
    for (int round = 0; round < scaled(60); round++) {
      byte[][] files = new byte[25][];
      for (int i = 0; i < files.length; i++) files[i] = text(20 + skewed(3000)).getBytes(StandardCharsets.UTF_8);
      String codec = pick("bzip2", "bzip2", "gz", "snappy-framed");
      ByteArrayOutputStream tar = new ByteArrayOutputStream(), zip = new ByteArrayOutputStream();
      TarArchiveOutputStream backup = new TarArchiveOutputStream(codecs.createCompressorOutputStream(codec, tar));
      backup.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      pack(backup, CompressWorkload::tarEntry, files);
      unpack(new TarArchiveInputStream(decoded(codec, tar)));
      pack(new ZipArchiveOutputStream(zip), (name, size) -> new ZipArchiveEntry(name), files);
      unpack(new ZipArchiveInputStream(new ByteArrayInputStream(zip.toByteArray())));
    }
  }

  @Override
  void inputB() throws Exception {
    for (int round = 0; round < scaled(60); round++) {
      byte[][] files = new byte[60][];
      for (int i = 0; i < files.length; i++) {
        files[i] = new byte[1 + skewed(1500)];
        for (int at = 0; at < files[i].length; at += 1 + skewed(6)) files[i][at] = (byte) skewed(256);
      }
      String codec = pick("lz4-framed", "snappy-framed", "deflate", "bzip2");
      ByteArrayOutputStream cpio = new ByteArrayOutputStream(), ar = new ByteArrayOutputStream();
      pack(new CpioArchiveOutputStream(codecs.createCompressorOutputStream(codec, cpio)), CpioArchiveEntry::new, files);
      unpack(new CpioArchiveInputStream(decoded(codec, cpio)));
      pack(new ArArchiveOutputStream(ar), ArArchiveEntry::new, files);
      unpack(new ArArchiveInputStream(new ByteArrayInputStream(ar.toByteArray())));

      SeekableInMemoryByteChannel zip = new SeekableInMemoryByteChannel();
      ZipArchiveOutputStream zipper = new ZipArchiveOutputStream(zip);
      zipper.setUseZip64(pick(Zip64Mode.Always, Zip64Mode.AsNeeded));
      zipper.setMethod(pick(ZipArchiveOutputStream.STORED, ZipArchiveOutputStream.DEFLATED));
      zipper.setCreateUnicodeExtraFields(ZipArchiveOutputStream.UnicodeExtraFieldPolicy.ALWAYS);
      pack(zipper, (name, size) -> new ZipArchiveEntry("é/" + name), files);
      byte[] zipped = java.util.Arrays.copyOf(zip.array(), (int) zip.size());
      try (ZipFile archive = ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(zipped)).get()) {
        for (var entry : java.util.Collections.list(archive.getEntries())) use(archive.getInputStream(entry).readAllBytes().length);
      }
    }
  }
}
