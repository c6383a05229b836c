package fluent.imported;

import java.util.*;
import lombok.*;
import lombok.experimental.*;

@Getter
@Builder
@FieldNameConstants
class Imported {
  Imported mNext;
  @Singular Map<String, String> labels;
  @Singular List<String> parts;

  Object walk(Maker maker) {
    return Names.M_NEXT.isEmpty() ? maker.build().getMNext().mNext : labels;
  }

  @SuperBuilder
  static class Base {
    Object first;
  }

  @SuperBuilder
  static class Derived extends Base {
    Object second;

    static Object make() {
      return builder().first(null).second(null).build().second;
    }
  }
}
