/** Modifiers, with the bits that class files give them (JVMS 4.1, 4.5, 4.6). */
export const Flag = {
  public: 0x1,
  private: 0x2,
  protected: 0x4,
  static: 0x8,
  final: 0x10,
  synchronized: 0x20,
  volatile: 0x40,
  varargs: 0x80,
  transient: 0x80,
  native: 0x100,
  abstract: 0x400,
  synthetic: 0x1000,
} as const;
