import java.util.Arrays;

/** Each loop makes 1,000 misses, in memory that is its own. */
public class Waits {
  static final int STEPS = 1000;
  static final int APART = 1040;
  static final int PART = APART * (STEPS + 1);

  static int kept;

  public static void main(String[] args) {
    int[] next = new int[6 * PART];
    Arrays.setAll(next, at -> at + APART);
    int[][] rows = new int[STEPS][APART];
    for (int row = 0; row < STEPS; row++) rows[row][0] = row + 1;
    System.out.println(work(next, rows));
  }

  static int work(int[] next, int[][] rows) {
    int sum = 0;
    for (int step = 0; step < STEPS; step++) sum += next[step * APART]; // independent
    for (int step = 0, at = PART; step < STEPS; step++) at = next[at]; // by a local
    kept = 2 * PART;
    for (int step = 0; step < STEPS; step++) kept = next[kept]; // by a field
    for (int step = 0, at = 3 * PART; step < STEPS; step++) if (next[at] > 0) at += APART; // by a test
    for (int step = 0; step < STEPS; step++) if (next[4 * PART + step * APART] < 0) break; // search
    for (int step = 0; step < STEPS; step++) sum += next[5 * PART + step * APART] + digest(step); // amid arithmetic
    for (int step = 0, at = 0; step < STEPS; step++) at = firstOf(rows[at]);
    return sum;
  }

  static int firstOf(int[] row) {
    return row[0]; // by a call
  }

  /** 50 rounds of four instructions and their test. */
  static int digest(int state) {
    for (int round = 0; round < 50; round++) state = state * 31 + round ^ 5;
    return state;
  }
}
