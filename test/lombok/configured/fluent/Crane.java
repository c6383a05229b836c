package fluent;

import lombok.*;
import lombok.experimental.Accessors;

@Getter
@Setter
public class Crane {
  @Getter
  static class Hook {
    Object fLoad;
  }

  Hook mHook;
  Crane fNext;
  Object unprefixed;

  @Accessors(fluent = false, prefix = "")
  Hook spare;

  Object lift() {
    return next(null).hook(null).mHook.fLoad == hook().load() ? getSpare().fLoad : next().fNext;
  }

  Object local() {
    @Getter
    class Rope {
      Hook mEnd;
    }
    return new Rope().end().fLoad;
  }

  @Builder
  static class Order {
    Hook mHook;
    @Builder.Default Object mLoad = new Hook().fLoad;

    static Object make() {
      return builder().hook(null).load(null).build().mHook;
    }
  }

  static class Made {
    Hook hook;

    @Builder
    Made(Hook mHook) {
      hook = mHook;
    }

    static Object make() {
      return builder().mHook(null).build().hook;
    }
  }
}
