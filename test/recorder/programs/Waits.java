public class Waits {
  Object state;

  void prepare() {
    state = this;
  }

  public static void main(String[] args) throws Exception {
    new Waits().prepare();
    System.out.println("ready");
    Thread.sleep(120_000);
  }
}
