import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it } from "vitest";
import { packageRoot } from "../../../host/installation.ts";
import { COMMAND, folderWith } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { deployment } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";
import { QUIET } from "./editor.ts";

/** It acts as a user would, and prints what the editor then shows. */
const USER = `
local function await(what, test) assert(vim.wait(60000, test, 20), "no " .. what) end
local function marks() return vim.diagnostic.get(0, { severity = { min = vim.diagnostic.severity.WARN } }) end
local function say(text) io.stdout:write(text, "\\n") end

vim.cmd.edit("web.yaml")
await("marks", function() return #marks() == 2 end)
local mark = marks()[1]
say(mark.code .. " " .. vim.api.nvim_buf_get_text(0, mark.lnum, mark.col, mark.end_lnum, mark.end_col, {})[1])

vim.api.nvim_win_set_cursor(0, { mark.lnum + 1, mark.col })
vim.lsp.buf.hover()
await("hover", function() return #vim.api.nvim_list_wins() == 2 end)
say(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]), 0, 1, true)[1])

vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find("^Fix privileged") end })
await("fix", function() return #marks() == 1 end)
say(marks()[1].code)

vim.cmd.write()
await("fix on saving", function() return #marks() == 0 end)
`;

describeUnless([missingPrograms("nvim")], "Neovim, set up as the manual says", () => {
  it("opens a file, sees the mark, applies a fix and sees it go", () => {
    const manual = readFileSync(join(packageRoot, "docs/editors.md"), "utf8");
    const setup = Array.from(manual.matchAll(/```lua\n(.*?)```/gs), ([, code]) => code).join("");
    const fault = 'securityContext: {seLinuxOptions: {level: "😀é"}, privileged: true}\n';
    const text = `${deployment("web", fault)}      serviceAccount: default\n`;
    const home = folderWith({
      "init.lua": setup,
      "user.lua": USER,
      wardpack: `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"\n`,
    });
    chmodSync(join(home, "wardpack"), 0o755);
    const cwd = folderWith({ "wardpack.yaml": QUIET, "web.yaml": text });
    const own = Object.fromEntries(["CONFIG", "DATA", "STATE", "CACHE"].map((name) => [`XDG_${name}_HOME`, home]));
    const { status, stdout, stderr } = spawnSync(
      "nvim",
      ["--headless", "-u", join(home, "init.lua"), "-l", join(home, "user.lua")],
      {
        cwd,
        env: { ...process.env, ...own, PATH: home + delimiter + process.env.PATH },
        encoding: "utf8",
      },
    );
    expect(status, stderr).toBe(0);
    expect(stdout).toBe("privileged-container true\n# privileged-container\ndeprecated-service-account-field\n");
    const fixed = text
      .replace("privileged: true", "privileged: false")
      .replace("serviceAccount:", "serviceAccountName:");
    expect(readFileSync(join(cwd, "web.yaml"), "utf8")).toBe(fixed);
  });
});
