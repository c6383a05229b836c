package fields;

import lombok.*;
import lombok.experimental.*;

@Data
@Builder
class Annotated {
  Object fixed;
  @NonFinal Object changing;

  @Data
  @FieldDefaults(makeFinal = false)
  static class Overruled {
    int size = 1;
  }
}
