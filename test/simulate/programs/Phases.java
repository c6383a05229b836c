/** It sets up for long, and then makes garbage that a window must not keep alive. */
class Phases {
  static int[] table = new int[1024];
  static byte[] last;

  /** Takes the bytes of each piece of garbage, and for how many milliseconds to make it. */
  public static void main(String[] args) {
    for (int at = 0; at < 1_000_000; at++) table[at & 1023]++;
    long sum = 0;
    for (long end = System.nanoTime() + 1_000_000 * Long.parseLong(args[1]); System.nanoTime() < end; ) {
      last = new byte[Integer.parseInt(args[0])];
      sum += last[0]; // late
    }
    System.out.println(sum);
  }
}
