package fluent.cleared;

@lombok.Data
class Cleared {
  Cleared mGone, fKept, _added;

  Object walk() {
    return setKept(null).getKept().getAdded().mGone;
  }
}
