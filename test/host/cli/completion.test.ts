import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { suggest } from "../../../host/cli/completion/suggest.ts";
import type { Command } from "../../../host/cli/flags/command.ts";
import { pathWithWardpack } from "../../ci/installed.ts";
import { folderWith, wardpack } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

/** The kind of reply, then the words. */
function offered(line: string) {
  const { stdout } = wardpack(["completion", "bash", "--suggest", "--", ...line.split(" ")]);
  const [kind, , ...lines] = stdout.slice(0, -1).split("\n");
  return [kind, ...lines.map((text) => text.split("\t")[0])];
}

describe("suggestions", () => {
  it("are every command and flag of the help", () => {
    const commands = [...wardpack(["--help"]).stdout.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name ?? "");
    expect(commands).toContain("check");
    expect(offered("")).toEqual(["words", ...commands]);
    for (const command of commands) {
      const flags = wardpack([command, "--help"]).stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm);
      expect(offered(`${command} -`)).toEqual(["words", ...[...flags].map(([, flag]) => flag)]);
    }
  });

  it.each([
    ["--", ["words", "--help", "--version"]],
    ["help ex", ["words", "explain"]],
    ["nonsense ", ["words"]],
    ["check --fail-on ", ["words", "error", "warning", "info", "never"]],
    ["check --pod-security r", ["words", "restricted"]],
    [
      "check --select host-pid,host-p",
      ["words", "host-pid,host-path-volume", "host-pid,host-port", "host-pid,host-process"],
    ],
    ["check --ignore al", ["words", "alb-redirect-without-https", "all"]],
    ["check --select kube-", ["words", "kube-linter:", "kube-score:", "kube-system-workload"]],
    ["check --policy kuberay --select host-p", ["words"]],
    ["check --policy=pod-security --select im", ["words"]],
    ["check --policy missing.wasm --select host", ["words"]],
    ["check --policy ./", ["files"]],
    ["check --verbose ", ["files"]],
    ["check -- --fo", ["files"]],
    ["check --kubernetes-version ", ["words"]],
    ["explain rbac-wi", ["words", "rbac-wildcard"]],
    ["explain refer", ["words"]],
    ["explain host-pid ", ["words"]],
    ["rules host-pid refer", ["words", "references"]],
    ["run -r a.json kuber", ["words", "kuberay"]],
    ["push ", ["words"]],
    ["push host/path all kuber", ["words", "kuberay"]],
    ["init ", ["folders"]],
    ["completion ", ["words", "bash", "zsh", "fish"]],
  ])('for "%s"', (line, expected) => {
    expect(offered(line).sort()).toEqual(expected.toSorted());
  });

  it("follow each form of a command", () => {
    const command = { name: "make", operands: "pack DIR | rule NAME", flags: {} } as Command;
    expect(suggest([command], ["make", ""]).candidates).toEqual([{ text: "pack" }, { text: "rule" }]);
    expect(suggest([command], ["make", "pack", ""]).paths).toBe("folders");
    expect(suggest([command], ["make", "rule", ""]).paths).toBeUndefined();
  });

  it("need a known shell", () => {
    expect(wardpack(["completion", "bsh"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('mean "bash"'),
    });
    expect(wardpack(["completion"])).toMatchObject({ status: 2, stdout: "" });
  });
});

const START = {
  bash: ["bash --norc --noprofile", 'eval "$(wardpack completion bash)"'],
  zsh: ["zsh -f", 'autoload -U compinit; compinit -u -D; eval "$(wardpack completion zsh)"'],
  "zsh from fpath": ["zsh -f", "wardpack completion zsh >~/_wardpack; fpath+=~; autoload -U compinit; compinit -u -D"],
  fish: ["fish --no-config", "wardpack completion fish | source"],
};

/** What is typed, with its tabs, and the arguments that the command then gets. */
const TYPED: [string, string[]][] = [
  ["che\t--fail-o\tw\tX", ["check", "--fail-on", "warning", "X"]],
  ["check --fail-on=n\t", ["check", "--fail-on=never"]],
  ["check --select host-pid,rbac-wi\t", ["check", "--select", "host-pid,rbac-wildcard"]],
  ["check --select=host-pid,kube-linter:lat\t", ["check", "--select=host-pid,kube-linter:latest-tag"]],
  ["explain kube-l\tlat\t", ["explain", "kube-linter:latest-tag"]],
  ["explain polaris:\ttagN\t", ["explain", "polaris:tagNotSpecified"]],
  ['check --select "rbac-wi\t', ["check", "--select", "rbac-wildcard"]],
  ["check --policy kuber\t", ["check", "--policy", "kuberay"]],
  ["check --policy ./ow\t", ["check", "--policy", "./own.wasm"]],
  ["check my\tw\t", ["check", "my app/web.yaml"]],
  ["check --config=sett\t", ["check", "--config=settings.yaml"]],
  ["check --output sarif=sett\t", ["check", "--output", "sarif=settings.yaml"]],
  ["check --kubernetes-version sett\t", ["check", "--kubernetes-version", "sett"]],
  ["init de\tX", ["init", "deploy/X"]],
];

for (const [name, [shell = "", setUp = ""]] of Object.entries(START)) {
  describeUnless([missingPrograms("tmux", shell.split(" ")[0] ?? "")], `the Tab key in ${name}`, () => {
    it("completes commands, flags, values and paths", async () => {
      const cwd = folderWith({
        "my app/web.yaml": "",
        "settings.yaml": "",
        "own.wasm": "",
        "deploy/a": "",
        "dep.yaml": "",
      });
      const home = folderWith({});
      const record = join(home, "arguments");
      const PATH = pathWithWardpack(
        `[ "$1" = completion ] || { printf '%s\\n' "$@" >"${record}.tmp"; mv "${record}.tmp" "${record}"; exit; }`,
      );
      const options = { cwd, env: { PATH, HOME: home, SHELL: "/bin/sh", LANG: "C.UTF-8" }, encoding: "utf8" } as const;
      const tmux = (...args: string[]) => execFileSync("tmux", ["-S", join(home, "tmux"), ...args], options);
      tmux("new-session", "-d", "-x", "200", "-y", "200", shell);
      onTestFinished(() => void tmux("kill-server"));

      const patience = { timeout: 30_000 };
      const enter = async (line: string) => {
        // Keys that come before the prompt are not the line editor's.
        await vi.waitFor(() => expect(tmux("capture-pane", "-p").trimEnd()).toMatch(/[#$%>]$/), patience);
        tmux("send-keys", "-l", `${line}\r`);
        await vi.waitFor(() => expect(existsSync(record), tmux("capture-pane", "-p").trim()).toBe(true), patience);
        const words = readFileSync(record, "utf8").slice(0, -1).split("\n");
        rmSync(record);
        return words;
      };
      await enter(`${setUp}; wardpack ready`);
      for (const [line, words] of TYPED) expect.soft(await enter(`wardpack ${line}`), line).toEqual(words);
    });
  });
}

describeUnless([missingPrograms("shellcheck")], "the script for bash", () => {
  it("passes shellcheck", () => {
    const input = wardpack(["completion", "bash"]).stdout;
    expect(spawnSync("shellcheck", ["--shell=bash", "-"], { input, encoding: "utf8" })).toMatchObject({
      status: 0,
      stdout: "",
    });
  });
});
