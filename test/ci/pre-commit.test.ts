import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { folderWith } from "../support/cli.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";
import { PRIVILEGED, pathWithWardpack, pod, seedInstallation } from "./installed.ts";

const GIT_ENV = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

function runIn(cwd: string, env: NodeJS.ProcessEnv = {}) {
  return (program: string, ...args: string[]) => {
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd,
      encoding: "utf8",
      env: { ...process.env, ...GIT_ENV, ...env },
    });
    return { status, output: stdout + stderr };
  };
}

function committed(folder: string) {
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]])
    expect(runIn(folder)("git", ...args)).toMatchObject({ status: 0 });
  return folder;
}

function copyOf(entries: string[]) {
  const folder = folderWith({});
  for (const entry of entries) cpSync(join(packageRoot, entry), join(folder, entry), { recursive: true });
  return folder;
}

function digestOf(checkout: string) {
  return execFileSync(process.execPath, [join(checkout, "bootstrap/digest.mjs")], { encoding: "utf8" }).trim();
}

describe("bootstrap", () => {
  it("names other sources otherwise", () => {
    const checkout = copyOf(["bootstrap"]);
    const before = digestOf(checkout);
    cpSync(join(checkout, "bootstrap"), join(checkout, "dist"), { recursive: true });
    expect(digestOf(checkout)).toBe(before);
    writeFileSync(join(checkout, "package.json"), "{}");
    expect(digestOf(checkout)).not.toBe(before);
  });

  it("says why an installation failed, and leaves nothing of it", () => {
    const [checkout, cache] = [copyOf(["bootstrap", "package.json"]), folderWith({})];
    const { status, output } = runIn(checkout, { WARDPACK_CACHE: cache })(process.execPath, "bootstrap/wardpack.mjs");
    expect(status).toBe(2);
    expect(output).toMatch(/cannot install wardpack: "npm ci .*" failed:\n.*npm/s);
    expect(readdirSync(cache)).toEqual([]);
  });
});

describeUnless([missingPrograms("pre-commit", "git", "npm")], "pre-commit", () => {
  it("builds wardpack once, and stops only the commits that fail", { timeout: 900_000 }, () => {
    const outputs = [".git", ".wardpack", "node_modules", "dist", "build"];
    const sources = readdirSync(packageRoot).filter((entry) => ![...outputs, "policies"].includes(entry));
    // The hook runs only this module, and the others would double the time of the build.
    const hooks = committed(copyOf([...sources, "policies/all"]));
    const rev = runIn(hooks)("git", "rev-parse", "HEAD").output.trim();
    const project = committed(
      folderWith({
        ".pre-commit-config.yaml": JSON.stringify({ repos: [{ repo: hooks, rev, hooks: [{ id: "wardpack" }] }] }),
        "old.yaml": pod("old", PRIVILEGED),
      }),
    );
    const run = runIn(project, { PRE_COMMIT_HOME: folderWith({}), WARDPACK_CACHE: "" });
    const commit = (file: string, text: string) => {
      writeFileSync(join(project, file), text);
      run("git", "add", file);
      return run("git", "commit", "-m", "Change");
    };
    expect(run("pre-commit", "install").status).toBe(0);

    const first = commit("new.yaml", pod("new", PRIVILEGED));
    expect(first).toMatchObject({ status: 1, output: expect.stringMatching(/building wardpack.*new\.yaml:10/s) });
    expect(first.output).not.toContain("old.yaml");
    expect(commit("new.yaml", "kind: [")).toMatchObject({ status: 1, output: expect.not.stringContaining("building") });
    expect(commit("new.yaml", pod("new"))).toMatchObject({ status: 0, output: expect.stringContaining("Passed") });
    expect(commit("mkdocs.yml", "a: !!python/name:b.c [")).toMatchObject({ status: 0 });
  });

  function tryHook(id: string, project: string) {
    const [hooks, cache] = [committed(copyOf(["bootstrap", ".pre-commit-hooks.yaml"])), folderWith({})];
    seedInstallation(join(cache, digestOf(hooks)));
    const env = { PRE_COMMIT_HOME: folderWith({}), WARDPACK_CACHE: cache, PATH: pathWithWardpack() };
    return runIn(project, env)("pre-commit", "try-repo", hooks, id, "--all-files");
  }

  it.each(["wardpack", "wardpack-system"])("gives %s all the files in one run, whatever they start with", (id) => {
    const names = Array.from({ length: 20 }, (_, index) => `pod-${index}`);
    const project = committed(
      folderWith(Object.fromEntries(names.map((name) => [`-${name}.yaml`, pod(name, PRIVILEGED)]))),
    );
    expect(tryHook(id, project)).toMatchObject({ status: 1, output: expect.stringContaining("20 errors") });
  });

  it("fixes the given files, and no other", () => {
    const text = pod("web", "", "serviceAccount: default");
    const project = committed(folderWith({ "web.yaml": text }));
    writeFileSync(join(project, "untracked.yaml"), text);
    expect(tryHook("wardpack-fix", project)).toMatchObject({ status: 1, output: expect.stringContaining("modified") });
    expect(readFileSync(join(project, "web.yaml"), "utf8")).toContain("serviceAccountName: default");
    expect(readFileSync(join(project, "untracked.yaml"), "utf8")).toBe(text);
  });
});
