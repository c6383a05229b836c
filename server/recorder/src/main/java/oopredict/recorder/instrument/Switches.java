package oopredict.recorder.instrument;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Treats {@code tableswitch} and {@code lookupswitch} alike. */
final class Switches {
  private Switches() {}

  static boolean isSwitch(AbstractInsnNode node) {
    return node instanceof TableSwitchInsnNode || node instanceof LookupSwitchInsnNode;
  }

  static LabelNode defaultTarget(AbstractInsnNode node) {
    return node instanceof TableSwitchInsnNode ? ((TableSwitchInsnNode) node).dflt : ((LookupSwitchInsnNode) node).dflt;
  }

  static Set<LabelNode> targets(AbstractInsnNode node) {
    Set<LabelNode> targets = new LinkedHashSet<>(cases(node));
    targets.add(defaultTarget(node));
    return targets;
  }

  static void redirect(AbstractInsnNode node, LabelNode from, LabelNode to) {
    Collections.replaceAll(cases(node), from, to);
    if (defaultTarget(node) != from) return;
    if (node instanceof TableSwitchInsnNode) ((TableSwitchInsnNode) node).dflt = to;
    else ((LookupSwitchInsnNode) node).dflt = to;
  }

  private static List<LabelNode> cases(AbstractInsnNode node) {
    if (node instanceof TableSwitchInsnNode) return ((TableSwitchInsnNode) node).labels;
    return ((LookupSwitchInsnNode) node).labels;
  }
}
