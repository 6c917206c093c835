import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it } from "vitest";
import { parseRemoteBase } from "../../../host/renderers/kustomize/remote-base.ts";
import { folderWith } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

/** The prefix git:: keeps Kustomize from asking for a web address as a file first. */
const BASES = [
  ["github.com/acme/shop/deploy/base?ref=v1", "https://github.com/acme/shop", "deploy/base", "v1"],
  ["GitHub.com:acme/shop//deploy/", "https://github.com/acme/shop", "deploy"],
  ["git@github.com/acme/shop.git/deploy?version=v2", "git@github.com:acme/shop.git", "deploy", "v2"],
  ["ssh://git@github.com/acme/shop?version=a&ref=b/c&timeout=9", "git@github.com:acme/shop", "", "b/c"],
  ["ssh://me@git.example:2222/a/b/c.git//deploy", "ssh://me@git.example:2222/a/b/c.git", "deploy"],
  ["org-1@git.example:a/b/c", "org-1@git.example:a/b", "c"],
  ["git::https://git.example/a/b/c//deploy?ref=main", "https://git.example/a/b/c", "deploy", "main"],
  ["git::http://git.example/shop.git", "http://git.example/shop.git", ""],
  ["git::https://git.example/acme/p/_git/shop//deploy", "https://git.example/acme/p/_git/shop", "deploy"],
  ["file:///srv/a/b/c//deploy", "file:///srv/a/b/c", "deploy"],
];

describe("a remote base", () => {
  it.each(BASES)("%s is a repository", (written, url, subfolder, ...[name]) => {
    expect(parseRemoteBase(written)).toEqual({ address: { type: "git", url, ref: { name } }, subfolder });
  });

  it.each([
    ["https://github.com/acme/shop/releases/download/v1/install.yaml", "file", undefined],
    ["https://get.example/install", "file", undefined],
    ["https://raw.example/acme/shop/main/install", "file", "git"],
    ["https://git.example/acme/shop/deploy", "git", "file"],
    ["https://git.example/acme/shop/deploy?ref=v1", "git", undefined],
    ["../base", undefined, undefined],
    ["git.example/acme/shop", undefined, undefined],
    ["github.com/acme/shop//../up", undefined, undefined],
  ])("%s is read as %s, or else as %s", (written, first, second) => {
    const base = parseRemoteBase(written);
    expect([base?.address.type, base?.otherwise?.address.type]).toEqual([first, second]);
  });
});

describeUnless([missingPrograms("kustomize")], "Kustomize, with a stand-in for Git,", () => {
  it.each(BASES)("reads %s alike", (written, url, subfolder, ...[name]) => {
    const object = "{apiVersion: v1, kind: ConfigMap, metadata: {name: found}}";
    const git = `#!/bin/sh\necho "$@" >> "$LOG"; mkdir -p "./${subfolder}"; cd "./${subfolder}"
      echo '${object}' > a.yaml; echo 'resources: [a.yaml]' > kustomization.yaml`;
    const cwd = folderWith({ "kustomization.yaml": JSON.stringify({ resources: [written] }), "bin/git": git });
    chmodSync(join(cwd, "bin/git"), 0o755);
    const env = { PATH: join(cwd, "bin") + delimiter + process.env.PATH, LOG: join(cwd, "log") };
    expect(spawnSync("kustomize", ["build"], { cwd, env, encoding: "utf8" }).stdout).toContain("name: found");
    expect(readFileSync(env.LOG, "utf8")).toContain(`fetch --depth=1 ${url} ${name ?? "HEAD"}\n`);
  });
});
