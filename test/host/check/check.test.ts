import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { packageRoot, packFolder } from "../../../host/installation.ts";
import { COMMAND, checkJson, folderWith, wardpack } from "../../support/cli.ts";
import { container, pod, privilegedPod, rayCluster } from "../../support/objects.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

const yaml = (...objects: object[]) => objects.map((object) => stringify(object)).join("---\n");
const onStdin = (args: string[], ...objects: object[]) =>
  checkJson([...args, "-"], { input: yaml(...objects), cwd: folderWith({}) });
const rulesOf = ({ findings }) => [...new Set(findings.map(({ rule }) => rule))].sort();
const sharesHost = pod({ hostPID: true, hostIPC: true });

describe("the JSON report", () => {
  it("has findings, errors, skipped files and a summary", () => {
    const cwd = folderWith({
      "web.yaml": yaml(pod(), privilegedPod()),
      "bad.yaml": "apiVersion: v1\nkind: Pod\n  name: x\n",
      "ci.yaml": "on: push\njobs: {}\n",
    });
    expect(checkJson(["--select", "privileged-container"], { cwd })).toEqual({
      status: 2,
      version: 1,
      findings: [
        {
          rule: "privileged-container",
          severity: "error",
          message: 'container "app" sets privileged: true',
          help: "set it to false and add only the capabilities needed",
          file: "web.yaml",
          line: 31,
          column: 21,
          endLine: 31,
          endColumn: 25,
          object: { apiVersion: "v1", kind: "Pod", namespace: "shop", name: "web" },
          path: "/spec/containers/0/securityContext/privileged",
          fix: { safe: false },
        },
      ],
      errors: [{ file: "bad.yaml", line: expect.any(Number), column: expect.any(Number), message: expect.any(String) }],
      skipped: [{ file: "ci.yaml", reason: "not a Kubernetes manifest" }],
      unrendered: [],
      kindsWithoutSchema: [],
      hidden: [],
      notices: [],
      summary: { files: 3, objects: 2, error: 1, warning: 0, info: 0 },
    });
  });

  it("places a missing field at the key of its nearest parent", () => {
    const input =
      "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - name: a\n  - name: b\n    resources:\n      limits: {cpu: 1}\n";
    const { findings } = checkJson(["--select", "memory-limit-missing", "-"], { input });
    expect(findings.map(({ line, column, path }) => [line, column, path])).toEqual([
      [5, 5, "/spec/containers/0/resources/limits/memory"],
      [8, 7, "/spec/containers/1/resources/limits/memory"],
    ]);
  });

  it("counts a List as its items, with pointers into each", () => {
    const { findings, summary } = onStdin(["--select", "host-pid"], {
      apiVersion: "v1",
      kind: "List",
      items: [pod(), sharesHost],
    });
    expect(summary.objects).toBe(2);
    expect(findings).toMatchObject([{ file: "<stdin>", path: "/spec/hostPID" }]);
  });
});

describe("the exit status", () => {
  it.each([
    [[], pod(), 0],
    [[], sharesHost, 0],
    [[], privilegedPod(), 1],
    [["--fail-on", "warning"], sharesHost, 1],
    [["--fail-on", "warning"], pod(), 0],
    [["--fail-on", "info"], pod(), 1],
    [["--fail-on", "never"], privilegedPod(), 0],
  ])("with %j, case %#", (args, object, status) => {
    expect(onStdin(args, object).status).toBe(status);
  });

  it("is 2 for a file that is not there, whatever --fail-on says, and the rest is reported", () => {
    const cwd = folderWith({ "web.yaml": yaml(privilegedPod()) });
    const { status, stdout, stderr } = wardpack(["check", "--fail-on", "never", "gone.yaml", "web.yaml"], { cwd });
    expect(status).toBe(2);
    expect(stderr).toContain("gone.yaml: cannot read it: no such file or folder");
    expect(stdout).toContain("error[privileged-container]");
  });
});

describe("choosing rules", () => {
  it.each([
    [["--select", "host-pid"], ["host-pid"]],
    [
      ["--select", "host-pid,kube-linter:host-ipc"],
      ["host-ipc", "host-pid"],
    ],
    [
      ["--select", "wk8208", "--select", "hostIPCSet"],
      ["host-ipc", "host-pid"],
    ],
    [["--select", "hostNamespaces", "--ignore", "host-pid"], ["host-ipc"]],
    [["--select", "host-pid", "--ignore", "pod-security"], ["host-pid"]],
    [
      ["--select", "pod-security", "--pod-security", "baseline"],
      ["host-ipc", "host-pid"],
    ],
    [["--ignore", "all"], []],
    [["--policy", "kuberay"], []],
  ])("%j", (args, rules) => {
    expect(rulesOf(onStdin(args, sharesHost))).toEqual(rules);
  });

  it("runs a selected rule that is off by default as a warning", () => {
    expect(rulesOf(onStdin([], pod()))).not.toContain("cpu-limit-missing");
    for (const typed of ["cpu-limit-missing", "resources", "all"]) {
      expect(onStdin(["--select", typed], pod()).findings).toContainEqual(
        expect.objectContaining({ rule: "cpu-limit-missing", severity: "warning" }),
      );
    }
  });

  it("runs several modules, each with its own defaults, and reports a fault once at its highest severity", () => {
    const policies = ["all", "pod-security", join(packFolder, "kuberay.wasm")].flatMap((name) => ["--policy", name]);
    const { findings, summary } = onStdin([...policies, "--select", "host-pid,WK8401"], sharesHost, rayCluster("2Gi"));
    expect(findings.map(({ rule, severity }) => `${severity} ${rule}`)).toEqual([
      "error host-pid",
      "error ray-shm-exceeds-memory-limit",
    ]);
    expect(summary).toMatchObject({ files: 1, objects: 2 });
  });

  it("takes a Pod Security version", () => {
    const probed = pod({ containers: [container({ livenessProbe: { tcpSocket: { host: "a", port: 1 } } })] });
    expect(
      ["baseline:v1.33", "baseline:1.34"].map((level) => onStdin(["--pod-security", level], probed).status),
    ).toEqual([0, 1]);
  });
});

describe("--admission", () => {
  it("leaves out what the cluster's policy does not see: files-only rules, other objects and Namespace labels", () => {
    const labels = { "pod-security.kubernetes.io/enforce": "baseline" };
    const objects = [
      { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop", labels } },
      pod({ hostPID: true, serviceAccountName: "gone" }),
    ];
    const found = (...args: string[]) =>
      onStdin([...args, "--select", "host-pid,service-account-missing,namespace-hardcoded"], ...objects).findings.map(
        ({ rule, severity }) => `${severity} ${rule}`,
      );
    expect(found()).toEqual(["warning namespace-hardcoded", "error host-pid", "warning service-account-missing"]);
    expect(found("--admission")).toEqual(["warning host-pid"]);
  });

  it("does not fail on a rule about other objects, which never denies", () => {
    const flags = ["--select=token-automounted", "--fail-on=warning"];
    const mounting = pod({ automountServiceAccountToken: true });
    expect([flags, [...flags, "--admission"]].map((args) => onStdin(args, mounting).status)).toEqual([1, 0]);
  });

  it("checks more objects than go in one batch", () => {
    const pods = Array.from({ length: 3000 }, (_, at) =>
      pod({ hostPID: true, serviceAccountName: "a" }, { name: `p${at}` }),
    );
    const { findings } = onStdin(["--admission"], ...pods);
    expect(findings.filter(({ rule }) => rule === "host-pid")).toHaveLength(pods.length);
  });
});

describe("wardpack.yaml", () => {
  const files = {
    "deploy/app/web.yaml": yaml(sharesHost),
    "wardpack.yaml": "failOn: warning\nrules:\n  host-ipc: off\n  image-tag-latest: error\n",
  };

  it("is found above the input, from any working folder", () => {
    const root = folderWith(files);
    for (const report of [
      checkJson([], { cwd: join(root, "deploy/app") }),
      checkJson([join(root, "deploy")], { cwd: packageRoot }),
    ]) {
      expect(report.status).toBe(1);
      expect(rulesOf(report)).not.toContain("host-ipc");
    }
  });

  it("gives way to flags", () => {
    const cwd = folderWith({ ...files, "other.json": '{"rules": {"host-pid": "off"}}' });
    expect(checkJson(["--fail-on", "error"], { cwd }).status).toBe(0);
    expect(rulesOf(checkJson(["--select", "host-ipc"], { cwd }))).toEqual(["host-ipc"]);
    expect(
      rulesOf(checkJson(["--select", "hostNamespaces", "--config", "other.json", "--ignore", "host-pid"], { cwd })),
    ).toEqual(["host-ipc"]);
    expect(rulesOf(checkJson(["--select", "pod-security"], { cwd }))).not.toContain("host-ipc");
  });

  it("may name rules that the chosen module lacks", () => {
    expect(rulesOf(checkJson(["--policy", "pod-security"], { cwd: folderWith(files) }))).toEqual(["host-pid"]);
  });

  it.each([
    [
      "rules:\n  host-pid: off\n  host-pdi: off\n",
      'wardpack.yaml:3:3: rules.host-pdi: unknown rule "host-pdi"; did you mean "host-pid"?',
    ],
    [
      "exemptions:\n  - rules: [host-pid]\n    namespace: [a]\n",
      "wardpack.yaml:3:5: exemptions[0].namespace: unknown key",
    ],
    ["failOn: error\nexlude: [a]\n", 'wardpack.yaml:2:1: unknown key "exlude"; did you mean "exclude"?'],
    ["rules: [\n", "wardpack.yaml:1:"],
    ["- a\n", "wardpack.yaml:1:1: expected a map"],
  ])("is refused with its line: %j", (config, error) => {
    const { status, stdout, stderr } = wardpack(["check"], { cwd: folderWith({ ...files, "wardpack.yaml": config }) });
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toContain(error);
  });
});

describeUnless([missingPrograms("bash", "head")], "a reader that closes the pipe", () => {
  it("changes neither the verdict nor standard error", () => {
    const cwd = folderWith({ "many.yaml": yaml(...Array(2000).fill(privilegedPod())) });
    const script = '"$0" "$1" check | head -n 1; exit $PIPESTATUS';
    expect(spawnSync("bash", ["-c", script, process.execPath, COMMAND], { cwd, encoding: "utf8" })).toMatchObject({
      status: 1,
      stderr: "",
    });
  });
});
