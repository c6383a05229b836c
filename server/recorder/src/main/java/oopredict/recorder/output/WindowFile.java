package oopredict.recorder.output;

import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;
import oopredict.recorder.objects.Callers;
import oopredict.recorder.objects.Log;
import oopredict.recorder.objects.Site;

/**
 * Hands a window to {@code oopredict record}, in a temporary file: a section's length, the section, and then the log's
 * words in the machine's own byte order.
 */
public final class WindowFile {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  public boolean isLate;
  public boolean endsRun;
  public boolean isShrunk;
  public long collections;

  public void write(Path file, Log log, int count) throws IOException {
    Path unfinished = Path.of(file + ".part");
    byte[] section = describe(log, count);
    try (DataOutputStream out = new DataOutputStream(new FileOutputStream(unfinished.toFile()))) {
      out.writeInt(section.length);
      out.write(section);
      byte[] chunk = new byte[1 << 16];
      long length = (long) Log.ACCESS_BYTES * count;
      for (long at = 0; at < length; at += chunk.length) {
        int size = (int) Math.min(chunk.length, length - at);
        for (int each = 0; each < size; each++) chunk[each] = UNSAFE.getByte(log.words + at + each);
        out.write(chunk, 0, size);
      }
    }
    Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
  }

  private byte[] describe(Log log, int count) {
    Section out = new Section();
    for (boolean flag : new boolean[] {isLate, endsRun, isShrunk}) out.flag(flag);
    out.number(collections);
    List<Callers> callers = Callers.all();
    Site[] sites = Site.all();
    boolean[] isUsed = new boolean[sites.length];
    for (int at = 0; at < count; at++) isUsed[log.siteAt(at)] = true;
    out.number(callers.size());
    for (Callers each : callers) {
      isUsed[each.site.id] = true;
      for (int id : new int[] {each.id, each.site.id, each.outer.id}) out.number(id);
    }
    List<Site> used = new ArrayList<>();
    for (Site site : sites) if (site != null && (isUsed[site.id] || site.count > 0)) used.add(site);
    out.number(used.size());
    for (Site site : used) {
      for (int value : new int[] {site.id, site.kind.ordinal(), site.line, site.count}) out.number(Math.max(0, value));
      out.flag(site.put);
      out.flag(site.givesReference);
      out.number(site.inputs.length);
      for (int input : site.inputs) out.number(input);
      for (String text : new String[] {site.className, site.method, site.owner, site.field}) out.string(text);
    }
    return out.finish();
  }
}
