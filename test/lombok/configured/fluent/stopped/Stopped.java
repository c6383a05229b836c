package fluent.stopped;

import java.util.List;
import lombok.*;

@Data
@With
@Builder(setterPrefix = "set")
class Stopped {
  boolean open, isShut;
  Stopped xAxis;
  @Singular List<String> yMarks;

  Object walk() {
    return getxAxis().withxAxis(builder().setxAxis(null).clearyMarks().build()).xAxis;
  }
}
