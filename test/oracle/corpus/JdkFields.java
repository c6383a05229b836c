import java.awt.Point;
import java.awt.Rectangle;
import java.io.*;
import java.util.ArrayList;

/** Fields that the JDK declares. */
class JdkFields {
  int size;
  Rectangle bounds;

  int publicField(Point point) { return point.x + bounds.getLocation().y + bounds.width; }

  class Tracked extends ArrayList<Point> {
    // ArrayList's own `size` is private, so this is the outer one.
    int inherited() { return modCount + size + get(0).x; }

    class Cursor {
      // Protected in another package: javac goes through an accessor.
      int expected = modCount;
      void bump() { modCount++; }
      void reset() { modCount = expected; }
    }
  }

  static class Peeking extends BufferedInputStream {
    Peeking() { super(null); }
    int peek() throws IOException { return pos < count ? buf[pos] : in.read(); }
  }
}
