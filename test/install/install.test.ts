/** The command works where it is installed, far from this checkout and its node_modules. */
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { temporaryFolder } from "../fixtures/workspace";
import { projectRoot } from "../../server/tools/support/tools";

const INSTALL_TIMEOUT = 300_000;
const git = (cwd: string, ...args: string[]): string => execFileSync("git", args, { cwd, encoding: "utf8" });

/** Through a shell, since npm is a script on Windows. */
function npm(cwd: string, command: string, env: Record<string, string> = {}): string {
  const quick = { npm_config_prefer_offline: "true", npm_config_audit: "false", npm_config_fund: "false" };
  return execSync(`npm ${command}`, {
    cwd,
    env: { ...process.env, ...quick, ...env },
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** Needs the worker, the parser and the JDK's signatures. */
function check(source: string): void {
  const { root, at } = temporaryFolder({
    "package.json": "{}",
    "T.java": "class T { T next; java.util.List<T> all; T m() { return all.get(0).next; } }",
  });
  npm(root, `install "${source}"`);
  const printed = npm(root, "exec --no -- oopredict analyze T.java --all --depth 0", {
    OOPREDICT_CACHE_DIR: at("cache"),
  });
  expect(printed).toContain("100%  this.all → T.next");
}

/** The working tree's files, without what is built or ignored. */
function copyOfProject(): string {
  const { root, at } = temporaryFolder();
  for (const file of git(projectRoot, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")) {
    if (file && existsSync(path.join(projectRoot, file))) cpSync(path.join(projectRoot, file), at(file));
  }
  return root;
}

test("from npm pack", { timeout: INSTALL_TIMEOUT }, () => {
  // Packing builds, which must not rewrite the bundles that other tests are running.
  const copy = copyOfProject();
  symlinkSync(path.join(projectRoot, "node_modules"), path.join(copy, "node_modules"), "junction");
  npm(copy, "pack");
  check(
    path.join(
      copy,
      readdirSync(copy).find((name) => name.endsWith(".tgz"))!,
    ),
  );
});

test("from a git URL", { timeout: INSTALL_TIMEOUT }, () => {
  const copy = copyOfProject();
  git(copy, "init", "--quiet");
  git(copy, "add", ".");
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  git(copy, ...settings.flatMap((setting) => ["-c", setting]), "commit", "--quiet", "--message", "Copy");
  check(`git+${pathToFileURL(copy).href}`);
});
