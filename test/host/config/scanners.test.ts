/** Tests what init makes of the files of Trivy and Checkov. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";
import { privilegedPod } from "../../support/objects.ts";

function init(files: Record<string, string>, ...args: string[]) {
  const cwd = folderWith(files);
  const { status, stdout, stderr } = wardpack(["init", ...args], { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const text = readFileSync(join(cwd, "wardpack.yaml"), "utf8");
  return { cwd, text, settings: parse(text), said: stdout.replace(/\s+/g, " ") };
}

/** Puts a privileged pod at each path, and gives those where it is still reported. */
function stillFlagged(config: Record<string, string>, paths: string[]) {
  const pods = paths.map((path, index) => [path, stringify(privilegedPod({ name: `p${index}` }))]);
  const { cwd } = init({ ...config, ...Object.fromEntries(pods) });
  const { findings, errors } = checkJson([], { cwd });
  expect(errors).toEqual([]);
  return findings.filter(({ rule }) => rule === "privileged-container").map(({ file }) => file);
}

describe(".trivyignore", () => {
  it("turns a rule off once all its checks are skipped, and keeps the comments as reasons", () => {
    const lines = ["# The node is ours.", "KSV017", "", "AVD-KSV-0009 # it is the CNI", "KSV-0015", "CVE-2020-1"];
    const { settings, text, said } = init({ ".trivyignore": `\ufeff${lines.join("\r\n")}` });
    expect(settings.rules).toEqual({ "privileged-container": "off", "host-network": "off" });
    expect(text).toContain("privileged-container: off # KSV-0017 (The node is ours.)");
    expect(text).toContain("host-network: off # KSV-0009 (it is the CNI)");
    expect(said).toContain("KSV-0015: skipped, but the rule request-missing stays for KSV-0016");
    expect(said).toContain("no rule stands for these skipped checks: CVE-2020-1");
  });

  it("keeps an expiry, and drops what Trivy would not honour", () => {
    const lines = ["KSV017 exp:2999-01-31", "KSV009 exp:2020-01-01", "KSV010 exp:31.01.2999", "KSV*", "KSV107"];
    const { settings, said } = init({ ".trivyignore": lines.join("\n") });
    expect(settings.rules).toBeUndefined();
    expect(settings.ignores).toEqual([
      { paths: ["*"], rules: ["privileged-container"], reason: "skipped as KSV017", expires: "2999-01-31" },
    ]);
    for (const id of ["KSV009", "KSV010", "KSV*", "KSV107"]) expect(said).toContain(`${id}: not carried over`);
    expect(stillFlagged({ ".trivyignore": lines[0] }, ["a/b.yaml"])).toEqual([]);
  });

  it("joins the YAML form, whose paths start at the folder", () => {
    const entries = [{ id: "no-privileged-containers", paths: ["{cni,csi}/**", "a.yaml"], statement: "drivers" }];
    const config = { ".trivyignore.yaml": stringify({ misconfigurations: entries }) };
    expect(stillFlagged(config, ["a.yaml", "cni/x/a.yaml", "csi/a.yaml", "web/a.yaml"])).toEqual(["web/a.yaml"]);
    const both = { ".trivyignore": "KSV015", ".trivyignore.yaml": "misconfigurations: [{id: KSV016}]" };
    expect(init(both).settings.rules).toEqual({ "request-missing": "off" });
  });

  it.each([
    ["misconfigurations:\n  - id: KSV017\n    path: [a]\n", /:3:\d+: .*unknown key "path"; did you mean "paths"/],
    ["misconfigurations:\n  - id: KSV017\n    expired_at: 2030-02-30\n", /:3:\d+: .*expected a date/],
    ["misconfigurations:\n  - KSV017\n", /:2:\d+: .*expected an entry with an id/],
  ])("refuses %j at its line", (text, message) => {
    const { status, stderr } = wardpack(["init"], { cwd: folderWith({ ".trivyignore.yaml": text }) });
    expect(status).toBe(2);
    expect(stderr).toMatch(message);
  });
});

describe(".checkov.yaml", () => {
  const rulesOf = (config: object) => init({ ".checkov.yaml": stringify(config) }).settings.rules ?? {};

  it.each([
    [{}, "error", "error"],
    [{ "skip-check": "CKV_AWS_1, CKV_K8S_17" }, "off", "error"],
    [{ "skip-check": ["CKV_K8S_1?"] }, "off", "off"],
    [{ check: ["CKV_K8S_17"] }, "error", undefined],
    [{ check: ["HIGH"] }, undefined, undefined],
    [{ "soft-fail": true, "hard-fail-on": ["CKV_K8S_17"] }, "error", "warning"],
    [{ "hard-fail-on": ["CKV_K8S_17"] }, "error", "warning"],
    [{ "soft-fail-on": ["CKV_K8S_17"], "hard-fail-on": ["CKV_K8S_8"] }, "warning", "error"],
    [{ framework: ["terraform"], "skip-check": ["CKV_K8S_17"] }, "off", undefined],
  ])("%j makes host-pid %s and host-ipc %s", (config, pid, ipc) => {
    const rules = rulesOf(config);
    expect([rules["host-pid"], rules["host-ipc"]]).toEqual([pid, ipc]);
  });

  const PATHS = ["a/b/vendor/x.yaml", "cni/x.yaml", "web/cni/x.yaml", "web/x.yaml"];

  it.each([
    [{ "skip-path": ["vendor"] }, ["a/b/vendor/x.yaml"]],
    [{ "skip-path": "cni/" }, ["cni/x.yaml", "web/cni/x.yaml"]],
    [{ "skip-path": ["./cni", "a/.*/x\\.yaml$"] }, ["a/b/vendor/x.yaml", "cni/x.yaml"]],
    [{ "skip-path": ["[a-z]+"] }, []],
    [{ "skip-check": ["CKV_K8S_16:cni/.*"] }, ["cni/x.yaml"]],
  ])("%j hides %j", (config, hidden) => {
    const left = PATHS.filter((path) => !hidden.includes(path));
    expect(stillFlagged({ ".checkov.yaml": stringify(config) }, PATHS)).toEqual(left);
  });

  it("leaves a skipped path to the rules that Checkov lacks, and says what it drops", () => {
    const config = { "skip-path": ["vendor"], skip_checks: ["CKV_K8S_16"], "external-checks-dir": ["own"] };
    const { settings, said } = init({ "ci/checkov.yml": stringify(config) }, "--from", "ci/checkov.yml");
    expect(settings.ignores[0].rules).toContain("host-pid");
    expect(settings.ignores[0].rules).not.toContain("schema-violation");
    expect(said).toContain('did you mean "skip-check"?');
    expect(said).toContain("external-checks-dir: not carried over");
  });

  it("outweighs a skip of Trivy's, since both tools had to pass", () => {
    const { settings, said } = init({ ".checkov.yaml": "check: [CKV_K8S_17]", ".trivyignore": "KSV010\nKSV008" });
    expect(settings.rules).toEqual({ "host-pid": "error", "host-ipc": "off" });
    expect(said).toContain("KSV-0010: skipped, but the rule host-pid stays for CKV_K8S_17");
  });
});
