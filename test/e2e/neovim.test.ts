/** The set-up in the docs, as it stands there, in a real Neovim. */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../fixtures/workspace";
import { cliPath, projectRoot, requireFromCondaForge, toolOrSkip } from "../../server/tools/support/tools";

const prefix = toolOrSkip("The test in Neovim", () => requireFromCondaForge("nvim=0.11"));

const ASK_FOR_A_HOVER = `
vim.cmd("filetype on | edit A.java")
vim.wait(30000, function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
local place = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = 0, character = 22 } }
for _, answer in pairs(vim.lsp.buf_request_sync(0, "textDocument/hover", place, 30000)) do
  io.write(answer.result.contents.value)
end`;

test.skipIf(!prefix)("Neovim gets a hover", () => {
  const [, setUp] = /```lua\n([^]*?)```/.exec(readFileSync(path.join(projectRoot, "docs/other-editors.md"), "utf8"));
  const { root } = temporaryFolder({
    "A.java": "class A { A next; A second() { return next.next; } }",
    "test.lua": setUp + ASK_FOR_A_HOVER,
  });
  writeFileSync(path.join(root, "oopredict"), `#!/bin/sh\nexec node "$CLI" "$@"\n`, { mode: 0o755 });
  const env = {
    ...process.env,
    PATH: `${root}${path.delimiter}${process.env.PATH}`,
    CLI: cliPath,
    XDG_STATE_HOME: root,
  };
  const { stdout, stderr } = spawnSync(path.join(prefix, "bin/nvim"), ["--clean", "--headless", "-l", "test.lua"], {
    cwd: root,
    env,
    encoding: "utf8",
  });
  expect(stdout, stderr).toContain("100%  this.next → A.next");
});
