import java.net.URL;
import java.net.URLClassLoader;

public class Loaders {
  public static class Plugin implements Runnable {
    Object state;

    public void run() {
      state = this;
      System.out.println("ran in " + getClass().getClassLoader().getClass().getName());
    }
  }

  static class ChildFirst extends URLClassLoader {
    ChildFirst(URL[] urls) {
      super(urls);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) return loaded;
      try {
        return findClass(name);
      } catch (ClassNotFoundException notHere) {
        return super.loadClass(name, resolve);
      }
    }
  }

  /** Like an OSGi bundle's loader, it takes only `java.*` from its parent. */
  static class Sealed extends URLClassLoader {
    Sealed(URL[] urls) {
      super(urls);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      return name.startsWith("java.") ? super.loadClass(name, resolve) : findClass(name);
    }
  }

  public static void main(String[] args) throws Exception {
    URL[] urls = {Loaders.class.getProtectionDomain().getCodeSource().getLocation()};
    for (ClassLoader loader : new ClassLoader[] {new ChildFirst(urls), new URLClassLoader(urls, null), new Sealed(urls)}) {
      ((Runnable) loader.loadClass("Loaders$Plugin").getConstructor().newInstance()).run();
    }
  }
}
