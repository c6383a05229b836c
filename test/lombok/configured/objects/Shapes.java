package objects;

import lombok.*;
import lombok.extern.java.Log;

class Shapes {
  @Data
  static class Base {
    @ToString.Include final Object shown;
    @NonNull Object hidden;
  }

  @Data
  static class Derived extends Base {
    @ToString.Include Object own;
  }

  @Getter
  @ToString(doNotUseGetters = false, onlyExplicitlyIncluded = false)
  @EqualsAndHashCode(doNotUseGetters = false, callSuper = false)
  static class Overruled extends Base {
    Object own;
  }

  @Value
  static class Point {
    int x;
    Object tag;
  }

  @Value
  @AllArgsConstructor
  @NoArgsConstructor(access = AccessLevel.NONE)
  static class Refused {
    Object tag;
  }

  @Log
  static class Logged {
    Object first = "";

    @Synchronized
    void run() {
      journal.info("" + first);
    }
  }

  static class Journal {
    Object last;

    static Journal of(String name) {
      return null;
    }
  }

  @CustomLog
  static class Custom {
    Object last() {
      return journal.last;
    }
  }
}
