import { describe, expect, it } from "vitest";
import { packageRoot } from "../../../host/installation.ts";
import { version } from "../../../package.json";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";

describe("usage", () => {
  it("prints the version", () => {
    expect(wardpack(["--version"])).toMatchObject({ status: 0, stdout: `wardpack ${version}\n` });
  });

  it("has help for every command, within 80 columns", () => {
    const general = wardpack(["--help"]).stdout;
    const names = [...general.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
    expect(names).toEqual(expect.arrayContaining(["check", "rules", "explain", "run"]));
    for (const name of names) {
      const { status, stdout } = wardpack([name, "--help"]);
      expect([status, stdout.includes(`Usage: wardpack ${name}`)]).toEqual([0, true]);
      expect(`${general}${stdout}`.split("\n").filter((line) => line.length > 80)).toEqual([]);
    }
  });

  it.each([
    [[], "Usage: wardpack COMMAND"],
    [["chek"], 'unknown command "chek"; did you mean "check"?'],
    [["--versoin"], 'did you mean "--version"?'],
    [["check", "--selct=a"], 'unknown flag --selct; did you mean "--select"?'],
    [["check", "-format", "json"], 'unknown flag -format; did you mean "--format"?'],
    [["check", "--select"], "--select needs a value"],
    [["check", "--select", ","], "--select needs a value"],
    [["check", "--select", "--format", "json"], "--select needs a value"],
    [["check", "--verbose=no"], "--verbose takes no value"],
    [["check", "--format", "jsno"], 'did you mean "json"?'],
    [["check", "--ignore", "image-tag-lastest"], 'unknown rule "image-tag-lastest"; did you mean "image-tag-latest"?'],
    [["check", "--policy", "kubray"], 'unknown policy "kubray"; did you mean "kuberay"?'],
    [["check", "--policy", "kuberay", "--select", "host-pid"], 'none of the chosen modules has "host-pid"'],
    [["check", "--policy", "kuberay", "--require-schemas"], "none of the chosen modules checks them"],
    [["check", "--policy", "text.wasm"], "text.wasm is not a WASM module"],
    [["check", "--pod-security", "restrict"], 'did you mean "restricted"?'],
    [["check", "--pod-security", "baseline:2.0"], "takes a version such as baseline:v1.34"],
    [["check", "--config", "gone.yaml"], "cannot read gone.yaml: no such file"],
    [["explain"], "name one rule"],
    [["explain", "chant:WK841"], 'did you mean "chant:WK8'],
    [["explain", "rbac"], '"wardpack rules rbac" lists its rules'],
  ])("refuses %j", (args, error) => {
    const { status, stdout, stderr } = wardpack(args, { cwd: folderWith({ "text.wasm": "text" }) });
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toContain(error);
  });
});

describe("rules", () => {
  const listed = (...args: string[]) => JSON.parse(wardpack(["rules", "--format", "json", ...args]).stdout);

  it("gives each rule's name, category, severity and aliases", () => {
    expect(listed()).toContainEqual(
      expect.objectContaining({
        name: "ray-version-missing",
        category: "kuberay",
        severity: "warning",
        aliases: ["chant:WK8402"],
      }),
    );
    const prefixes = new Set(listed().flatMap(({ aliases }) => aliases.map((alias) => alias.split(":")[0])));
    expect(prefixes).toEqual(
      new Set(["chant", "checkov", "kube-linter", "kube-score", "kubescape", "polaris", "pod-security", "trivy"]),
    );
  });

  it("narrows to an alias, a category or a module", () => {
    expect(listed("WK8201").map(({ name }) => name)).toEqual(["cpu-limit-missing", "memory-limit-missing"]);
    expect(listed("kuberay")).toEqual(listed("--policy", "kuberay"));
    expect(wardpack(["rules", "host-pid"]).stdout).toMatch(/^pod-security\n {2}host-pid +warning +Finds /);
  });
});

describe("explain", () => {
  it("prints a rule's page, by name or alias", () => {
    const { stdout } = wardpack(["explain", "WK8402"]);
    expect(stdout).toMatch(/^# ray-version-missing\n.*Why it matters.*How to mend it.*When to exempt.*Fails.*Passes/s);
    expect(wardpack(["explain", "ray-version-missing"]).stdout).toBe(stdout);
  });
});

describe("examples/", () => {
  it("shows errors in one folder, and nothing in the other", () => {
    const faulty = checkJson(["examples/faulty"], { cwd: packageRoot });
    expect(faulty.findings.flatMap(({ rule, severity }) => (severity === "error" ? [rule] : []))).toEqual([
      "ray-shm-exceeds-memory-limit",
      "privileged-container",
    ]);
    expect(checkJson(["examples/sound"], { cwd: packageRoot })).toMatchObject({ status: 0, findings: [] });
  });
});
