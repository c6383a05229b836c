public class Near {
  int a, b, c;
  Object d;

  static class Other {
    int x;
  }

  public static void main(String[] args) {
    Near near = new Near();
    Other other = new Other();
    // Accesses 1 to 3.
    near.a = 1;
    near.b = 1;
    near.a = 2;
    // 4 to 8.
    for (int i = 0; i < 5; i++) other.x = i;
    // 9 and 10.
    near.c = 1;
    near.d = null;
  }
}
