import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { checkoutAt } from "../../../host/remote/git/checkout.ts";
import { folderWith } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

afterEach(() => vi.unstubAllEnvs());

describe("a checkout, without Git,", () => {
  it("has the URLs of all remotes in all their spellings, and no password", () => {
    const home = folderWith({
      ".gitconfig": '[url "git@work:"]\r\n\tinsteadOf = w:\r\n',
      ".ssh/config": "Host other\n  HostName other.example\nHost play work\n  HostName git.example\n",
      "shop/.git/HEAD": "ref: refs/heads/fix/a\n",
      "shop/.git/refs/remotes/up/HEAD": "ref: refs/remotes/up/main\n",
      "shop/.git/more": '[remote "up"] URL = "https://ci:secret@git.example/up/shop" ; a comment',
      "shop/.git/config": '[remote "origin"]\n# url = old\nurl = w:acme/\\\nshop\n[include]\npath = more',
    });
    for (const [name, value] of Object.entries({ HOME: home, PATH: "", GIT_CONFIG_GLOBAL: "" }))
      vi.stubEnv(name, value);
    expect(checkoutAt(join(home, "shop"))).toEqual({
      urls: ["w:acme/shop", "git@work:acme/shop", "ssh://git.example/acme/shop", "https://git.example/up/shop"],
      branches: ["fix/a", "main"],
    });
    expect(checkoutAt(home)).toEqual({ urls: [], branches: [] });
  });
});

describeUnless([missingPrograms("git")], "a checkout that Git made", () => {
  it.each(["files", "reftable"])("is read in a worktree and a submodule, with references in %s", (format) => {
    const cwd = folderWith({});
    const settings = "-c user.name=a -c user.email=a@b.example -c protocol.file.allow=always";
    const git = (line: string) => execFileSync("git", `${settings} ${line}`.split(" "), { cwd, stdio: "pipe" });
    git("init -b trunk first");
    git("-C first commit --allow-empty -m first");
    git(`clone --ref-format=${format} first shop`);
    git("-C shop submodule add ../first part");
    git("-C shop remote set-url origin https://git.example/shop");
    git("-C shop/part remote set-url origin https://git.example/part");
    git("-C shop worktree add -b side ../side");
    expect(checkoutAt(join(cwd, "side"))).toEqual({ urls: ["https://git.example/shop"], branches: ["side", "trunk"] });
    expect(checkoutAt(join(cwd, "shop/part"))).toEqual({ urls: ["https://git.example/part"], branches: ["trunk"] });
  });
});
