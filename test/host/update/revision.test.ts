import { readFileSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith, wardpack } from "../../support/cli.ts";
import { checkoutWith, configMap, listing, verdictOn } from "../../support/gitops.ts";
import { changed, changesIn, commit, edit, git, reselected, verdictOnChange } from "../../support/history.ts";
import { missingPrograms } from "../../support/programs.ts";
import { deployment, PRIVILEGED } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const WEB = deployment("web");
const REFUSED = expect.stringMatching(/^immutable-field-changed /);
const run = (cwd: string, ...args: string[]) => wardpack(["check", ...args], { cwd });

/** `main` has changed the selector since `topic`, which is checked out, left it. */
function diverged() {
  const folder = commit(checkoutWith({ "web.yaml": WEB }));
  git(folder, "branch", "topic");
  commit(folder, { "web.yaml": reselected(WEB) });
  git(folder, "checkout", "--quiet", "topic");
  return commit(folder, { "a.yaml": configMap("a", {}) });
}

describeUnless([missingPrograms("git")], "the revision of --base", () => {
  it("is read without a write to the working tree or the index", () => {
    const folder = changed({ "web.yaml": WEB, "a.yaml": configMap("a", {}) }, { "web.yaml": reselected(WEB) });
    // A command such as `git status` would note this time in the index.
    utimesSync(join(folder, "a.yaml"), 1, 1);
    const state = () =>
      [".git/index", "web.yaml"]
        .map((name) => join(folder, name))
        .map((path) => [readFileSync(path), statSync(path).mtimeMs]);
    const before = state();
    const { findings, report } = verdictOn(folder, ["--base", "HEAD"]);
    expect([findings, changesIn(report)]).toEqual([[REFUSED], ["~Deployment web"]]);
    expect(state()).toEqual(before);
  });

  it("is the merge base for a branch, and the very commit for a commit or a tag", () => {
    const folder = diverged();
    git(folder, "tag", "v2", "main");
    const against = (base: string) => changesIn(verdictOn(folder, ["--base", base]).report);
    expect(against("main")).toEqual(["+ConfigMap a"]);
    expect(against("v2")).toEqual(["+ConfigMap a", "~Deployment web"]);
    expect(against(git(folder, "rev-parse", "main"))).toEqual(against("v2"));
  });

  it("takes in a merge that is not yet committed", () => {
    const folder = diverged();
    git(folder, "merge", "--no-commit", "--no-ff", "main");
    expect(changesIn(verdictOn(folder, ["--base", "main"]).report)).toEqual(["+ConfigMap a"]);
  });

  it("must be in the clone", () => {
    const [origin, shallow] = [diverged(), folderWith({})];
    git(shallow, "clone", "--quiet", "--depth=1", "--no-single-branch", `file://${origin}`, ".");
    const refusal = (cwd: string, base: string) => {
      const { status, stderr } = run(cwd, `--base=${base}`);
      return `${status} ${stderr}`;
    };
    expect(refusal(shallow, "HEAD~1")).toMatch(/^2 .*no revision "HEAD~1".*shallow.*--unshallow/);
    expect(refusal(shallow, "origin/main")).toMatch(/^2 .*no common commit in this shallow clone/);
    expect(refusal(shallow, "main")).toMatch(/^2 .*did you mean "origin\/main"/);
    expect(refusal(origin, "nowhere")).toMatch(/^2 .*no revision "nowhere"; fetch it/);
    expect(refusal(origin, "")).toMatch(/^2 .*needs a value/);
    expect(refusal(folderWith({ "web.yaml": WEB }), "HEAD")).toMatch(/^2 .*needs a Git checkout/);
  });

  it("is not for standard input, nor for writing a baseline", () => {
    const folder = changed({ "web.yaml": WEB }, {});
    expect(run(folder, "--base", "HEAD", "-").stderr).toMatch(/no earlier version of standard input/);
    expect(run(folder, "--base", "HEAD", "--write-baseline").status).toBe(2);
  });

  it("never passes where a file of the base cannot be parsed", () => {
    const { status, report } = verdictOnChange({ "web.yaml": `${WEB}  oops: [\n` }, { "web.yaml": WEB });
    expect([status, report.errors]).toMatchObject([
      2,
      [{ file: "web.yaml", message: expect.stringMatching(/^in the base/) }],
    ]);
  });

  it("has no version of a file that Git ignores", () => {
    const { findings } = verdictOnChange(
      { ".gitignore": "out/\n" },
      { "out/web.yaml": deployment("web", PRIVILEGED) },
      ["out/web.yaml"],
    );
    expect(findings).toEqual([expect.stringMatching(/^privileged-container /)]);
  });

  it("is read from a folder below the root, and where the one file named is deleted", () => {
    const folder = changed(
      { "apps/web.yaml": WEB, "apps/a.yaml": configMap("a", {}) },
      { "apps/web.yaml": reselected(WEB), "apps/a.yaml": null },
    );
    expect(verdictOn(join(folder, "apps"), ["--base", "HEAD"]).findings).toEqual([REFUSED]);
    const { status, report } = verdictOn(folder, ["--base", "HEAD", "apps/a.yaml"]);
    expect([status, changesIn(report)]).toEqual([0, ["-ConfigMap a"]]);
  });

  it("sees no change in a checkout with Windows line ends", () => {
    const text = `${WEB}---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\nimmutable: true\ndata:\n  a: |\n    one\n    two\n`;
    const { status, report } = verdictOnChange(
      { "wéb app.yaml": text },
      { "wéb app.yaml": `\uFEFF${text.replaceAll("\n", "\r\n")}` },
    );
    expect([status, changesIn(report)]).toEqual([0, []]);
  });

  it("has a submodule at the commit that it had then", () => {
    const inner = commit(checkoutWith({ "web.yaml": WEB }));
    const folder = checkoutWith({});
    git(folder, "submodule", "add", "--quiet", inner, "apps");
    commit(folder);
    commit(join(folder, "apps"), { "web.yaml": reselected(WEB) });
    expect(verdictOn(folder, ["--base", "HEAD", "."]).findings).toEqual([REFUSED]);
  });
});

describeUnless([missingPrograms("git", "kustomize")], "the rendering of the base", () => {
  it("reads the files that the base had", () => {
    const { findings, report } = verdictOnChange(
      { "app/kustomization.yaml": listing("old/web.yaml"), "app/old/web.yaml": WEB },
      { "app/kustomization.yaml": listing("new/web.yaml"), "app/old": null, "app/new/web.yaml": reselected(WEB) },
    );
    expect([findings, changesIn(report)]).toEqual([[REFUSED], ["~Deployment web"]]);
  });

  it("follows the links that the base had", () => {
    const folder = checkoutWith({
      "app/kustomization.yaml": listing("web.yaml"),
      "app/a.txt": WEB,
      "app/b.txt": reselected(WEB),
    });
    symlinkSync("a.txt", join(folder, "app/web.yaml"));
    edit(commit(folder), { "app/web.yaml": null });
    symlinkSync("b.txt", join(folder, "app/web.yaml"));
    expect(verdictOn(folder, ["--base", "HEAD"]).findings).toEqual([REFUSED]);
  });

  it("never passes where it fails", () => {
    const cwd = changed({ "app/kustomization.yaml": listing("web.yaml") }, { "app/web.yaml": WEB });
    const { status, stdout, stderr } = run(cwd, "--base", "HEAD");
    expect([status, stdout + stderr]).toEqual([2, expect.stringMatching(/in the base \(\w{7}\).*web\.yaml/s)]);
  });
});
