package java.lang;

class Enum {
  int ordinal;
  String name;

  int ordinal() { return ordinal; }
  Object name() { return name; }
  int compareTo(Object other) { return ordinal - ((Enum) other).ordinal; }
}

class Boolean {
  boolean value;

  boolean booleanValue() { return value; }
  boolean hashCode() { return value; }
  boolean equals(Object other) { return value == ((Boolean) other).value; }
  boolean compareTo(Object other) { return value == ((Boolean) other).value; }
}

class Byte {
  byte value;

  byte byteValue() { return value; }
  byte hashCode() { return value; }
  boolean equals(Object other) { return value == ((Byte) other).value; }
  boolean compareTo(Object other) { return value == ((Byte) other).value; }
}

class Character {
  char value;

  char charValue() { return value; }
  char hashCode() { return value; }
  boolean equals(Object other) { return value == ((Character) other).value; }
  boolean compareTo(Object other) { return value == ((Character) other).value; }
}

class Short {
  short value;

  short shortValue() { return value; }
  short hashCode() { return value; }
  boolean equals(Object other) { return value == ((Short) other).value; }
  boolean compareTo(Object other) { return value == ((Short) other).value; }
}

class Integer {
  int value;

  int intValue() { return value; }
  int hashCode() { return value; }
  boolean equals(Object other) { return value == ((Integer) other).value; }
  boolean compareTo(Object other) { return value == ((Integer) other).value; }
}

class Long {
  long value;

  long longValue() { return value; }
  long hashCode() { return value; }
  boolean equals(Object other) { return value == ((Long) other).value; }
  boolean compareTo(Object other) { return value == ((Long) other).value; }
}

class Float {
  float value;

  float floatValue() { return value; }
  float hashCode() { return value; }
  boolean equals(Object other) { return value == ((Float) other).value; }
  boolean compareTo(Object other) { return value == ((Float) other).value; }
}

class Double {
  double value;

  double doubleValue() { return value; }
  double hashCode() { return value; }
  boolean equals(Object other) { return value == ((Double) other).value; }
  boolean compareTo(Object other) { return value == ((Double) other).value; }
}
