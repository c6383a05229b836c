package workloads;

import org.mozilla.javascript.*;

/** a: interprets a simulation with objects and closures. b: compiles and runs many small scripts on text. */
public class RhinoWorkload extends Workload {
  private static final String SIMULATION = """
      function Body(x, y) { this.x = x; this.y = y; this.speed = { x: 0, y: 0 }; }
      Body.prototype.pull = function (other) {
        var dx = other.x - this.x, dy = other.y - this.y, d = Math.sqrt(dx * dx + dy * dy) + 1;
        this.speed.x += dx / d; this.speed.y += dy / d;
      };
      function insert(tree, key) {
        if (tree === null) return { key: key, left: null, right: null };
        if (key < tree.key) tree.left = insert(tree.left, key); else tree.right = insert(tree.right, key);
        return tree;
      }
      function height(tree) { return tree ? 1 + Math.max(height(tree.left), height(tree.right)) : 0; }
      function counter() { var n = 0; return function () { return ++n; }; }
      var bodies = [], tree = null, next = counter();
      for (var i = 0; i < 30; i++) bodies.push(new Body(seed * i % 17, i * i % 23));
      for (var step = 0; step < 8; step++) {
        bodies.forEach(function (a) { for (var j = 0; j < bodies.length; j++) if (bodies[j] !== a) a.pull(bodies[j]); });
        for (var k in bodies) { var b = bodies[k]; b.x += b.speed.x; tree = insert(tree, Math.floor(b.x) ^ next()); }
      }
      bodies.sort(function (a, b) { return a.x - b.x; });
      height(tree) + ':' + bodies.slice(0, 3).map(function (b) { return b.x.toFixed(2); }).join();
      """;

  private static final String[] RULES = {
    "text.split(/\\s+/).filter(w => w.length > %d).map(w => w[0].toUpperCase() + w.substring(1)).join(' ')",
    "var n = {}; for (let w of text.split(' ')) n[w] = (n[w] || 0) + %d; JSON.stringify(n)",
    "text.replace(/([aeiou])(n|r)+/g, (all, v) => v + %d).trim().indexOf('o')",
    "var m = new Map(); text.split(' ').forEach((w, i) => m.set(w, i %% %d)); Array.from(m.keys()).sort().toString()",
    "var o = JSON.parse('{\"a\":[1,2,{\"b\":%d}],\"c\":\"x\"}'); var [p, q] = o.a; `${p + q} ${Object.keys(o)}`",
    "try { if (text.length %% %d) throw new RangeError(text); 'ok' } catch (e) { e.message.length } finally { text = '' }",
    "function* take(n) { while (n--) yield text.charAt(n); } var s = ''; for (var c of take(%d)) s += c; s",
    "switch (typeof text) { case 'number': 0; break; default: parseInt('1' + %d) + (/^(\\w+) (\\w+)/.exec(text) || [])[2] }"
  };

  public static void main(String[] args) throws Exception {
    new RhinoWorkload().run(args);
  }

  /** Interpreted, so that the work is done by Rhino's own classes and not by generated ones. */
  private static Context enter() {
    Context context = Context.enter();
    context.setOptimizationLevel(-1);
    context.setLanguageVersion(Context.VERSION_ES6);
    return context;
  }

  @Override
  void inputA() {
    try (Context context = enter()) {
      for (int i = 0; i < scaled(100); i++) {
        Scriptable scope = context.initSafeStandardObjects();
        keep(scope);
        scope.put("seed", scope, random.nextInt(1000));
        use(Context.toString(context.evaluateString(scope, SIMULATION, "simulation.js", 1, null)));
      }
    }
  }

  @Override
  void inputB() {
    try (Context context = enter()) {
      Scriptable shared = context.initSafeStandardObjects();
      for (int i = 0; i < scaled(12_000); i++) {
        Scriptable scope = context.newObject(shared);
        scope.setPrototype(shared);
        scope.setParentScope(null);
        scope.put("text", scope, text(5 + skewed(60)));
        String rule = pick(RULES).formatted(2 + random.nextInt(6));
        use(Context.toString(context.evaluateString(scope, rule, "rule.js", 1, null)));
      }
    }
  }
}
