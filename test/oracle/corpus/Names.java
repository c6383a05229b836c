import static java.lang.Integer.MAX_VALUE;

/** Which declaration a name binds to. */
class Names {
  static class Base { int hidden, inherited; private int secret; }
  static class Sub extends Base {
    int hidden;
    int own() { return hidden + super.hidden + ((Base) this).hidden + inherited; }
  }
  static class Holder { Names held; }
  static class Registry { static Names instance; }
  interface Shadows { int count = 1; }

  int count, secret, inherited;
  String text;
  Object value;
  Names java;
  Holder Holder;

  int byStaticType(Base base, Sub sub) { return base.hidden + sub.hidden + sub.inherited; }
  void parameter(int count) { this.count = count; }
  int staticImport() { return MAX_VALUE - count; }

  int localScope() {
    int before = count;
    { int count = secret; before += count; }
    return before + count;
  }

  int loopScope() {
    for (int count = 0; count < 2; count++) secret++;
    try { return secret; } catch (RuntimeException text) { return text.hashCode(); }
  }

  int patternWhenTrue() { return value instanceof String text && !text.isEmpty() ? text.length() : 0; }
  int fieldWhenFalse() { return value instanceof String text ? 0 : text.length(); }
  int patternAfterEarlyExit() {
    if (!(value instanceof String text)) return 0;
    return text.length();
  }
  int patternAfterLoop() {
    while (!(value instanceof Integer count)) value = 1;
    return count;
  }

  int variableBeforePackage() { return java.java.count; }
  int variableBeforeType() { return Holder.held.count; }
  int qualifiedType() { return Names.Registry.instance.count; }

  class InheritedBeforeOuter extends Base { int read() { return inherited + secret; } }
  class ConstantBeforeOuter implements Shadows { int read() { return count + secret; } }
}

class PackageName {
  int fullyQualified() { return java.awt.MouseInfo.getPointerInfo().getLocation().x; }
}
