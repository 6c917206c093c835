/** A user's module in every command, both as this release builds it and as the first one did. */
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { packageRoot } from "../../../../host/installation.ts";
import { createRequest } from "../../../../host/pack/tester/admission.ts";
import { PolicyModule } from "../../../../host/runtime/module.ts";
import { WapcGuest } from "../../../../host/runtime/wapc.ts";
import { checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { kwctl, startPolicyServer } from "../../../support/kubewarden.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { missingRegistry, startRegistry } from "../../../support/registry.ts";
import { isPolicy, scaffolded, scaffoldText } from "../../../support/scaffold.ts";
import { describeUnless } from "../../../support/skip.ts";

const root = mkdtempSync(join(tmpdir(), "wardpack-farm-"));
const [built, released] = [join(root, "build/farm.wasm"), join(root, "farm.wasm")];

const goose = (flock: number) => ({
  apiVersion: "farm.example/v1",
  kind: "Goose",
  metadata: { name: "a" },
  spec: { flock },
});
const GOOSE = "apiVersion: farm.example/v1\nkind: Goose\nmetadata: { name: a }\nspec:\n  flock: 40 # too many\n";
const POD =
  "apiVersion: v1\nkind: Pod\nmetadata: { name: b }\nspec:\n  hostPID: true\n  nodeSelector: { pond: north }\n";

beforeAll(() => {
  cpSync(join(packageRoot, "test/fixtures/format-1"), root, { recursive: true });
  writeFileSync(released, gunzipSync(readFileSync(`${released}.gz`)));
  expect(wardpack(["build", root])).toMatchObject({ status: 0, stderr: "" });
});
afterAll(() => rmSync(root, { recursive: true }));

it("passes the cases of a pack of format 1", () => {
  expect(wardpack(["test"], { cwd: root })).toMatchObject({ status: 0, stdout: "4 passed, 0 failed\n" });
});

it("removes what it wrote for a policy that is gone, and nothing else", () => {
  const files = ["gone.wasm", "gone/metadata.yml", "gone/README.md", "gone/artifacthub-pkg.yml", "notes/README.md"];
  const copy = folderWith(Object.fromEntries(files.map((file) => [`build/${file}`, "old"])));
  cpSync(root, copy, { recursive: true });
  expect(wardpack(["build", copy]).status).toBe(0);
  expect(readdirSync(join(copy, "build"))).not.toContain("gone");
  const { damage } = JSON.parse(wardpack(["verify", join(copy, "build"), "--format=json"]).stdout);
  expect(damage).toEqual([{ kind: "extra", path: "notes/README.md" }]);
});

it("lets an update keep the value of a rule that says nothing of grants, and not change it", () => {
  const guest = new WapcGuest(new PolicyModule(built, readFileSync(built)));
  const isAccepted = (object: ReturnType<typeof goose>) => {
    const request = { ...createRequest(object), operation: "UPDATE", oldObject: goose(40) };
    return JSON.parse(guest.call("validate", JSON.stringify({ request, settings: { failOn: "warning" } }))).accepted;
  };
  const relabelled = { ...goose(40), metadata: { name: "a", labels: { team: "b" } } };
  expect([relabelled, goose(41)].map(isAccepted)).toEqual([true, false]);
});

describe.each([
  ["built now", built],
  ["built by the first release", released],
])("a module %s", (_name, module) => {
  const findingsWith = (config: string) => {
    const cwd = folderWith({ "goose.yaml": GOOSE, "pod.yaml": POD, "wardpack.yaml": config });
    return checkJson(["--policy", module], { cwd }).findings;
  };

  it("gives its own and borrowed findings, with lines and fixes", () => {
    expect(findingsWith("{}")).toMatchObject([
      {
        rule: "flock-too-large",
        line: 5,
        column: 10,
        fix: { safe: true },
      },
      { rule: "host-pid", severity: "error", line: 5 },
      { rule: "pond-missing", severity: "warning", line: 6 },
    ]);
  });

  it("fixes a file", () => {
    const cwd = folderWith({ "goose.yaml": GOOSE });
    expect(wardpack(["check", "--fix", "--policy", module], { cwd }).status).toBe(0);
    expect(readFileSync(join(cwd, "goose.yaml"), "utf8")).toBe(GOOSE.replace("40", "10"));
  });

  it("takes parameters and exemptions from a wardpack.yaml that also names rules it lacks", () => {
    const config =
      "rules: { flock-too-large: { max: 40 }, ssh-port: off }\nexemptions: [{ rules: [farm], names: [b] }]";
    expect(findingsWith(config).map(({ rule }) => rule)).toEqual(["host-pid"]);
  });

  it("is scaffolded with its custom resources", () => {
    const resources = scaffolded(["--policy", module, "--context"], "{}");
    const policies = resources.filter(isPolicy).map(({ metadata, spec }) => [metadata.name, spec]);
    expect(Object.fromEntries(policies)).toMatchObject({
      "wardpack-farm-farm-example": { rules: [{ apiGroups: ["farm.example"], resources: ["geese"] }] },
      "wardpack-farm-context": { contextAwareResources: [{ apiVersion: "water.example/v1alpha1", kind: "Pond" }] },
    });
    expect(resources.find(({ kind }) => kind === "ClusterRole").rules).toMatchObject([{ resources: ["ponds"] }]);
    expect(scaffoldText(["--policy", module, "--namespace=shop"], "{}")).not.toContain("geese");
  });

  describeUnless([missingPrograms("kwctl", "policy-server")], "in Kubewarden", () => {
    it("denies in kwctl", () => {
      const { stdout } = kwctl("run", ["--request-path=-", module], JSON.stringify(createRequest(goose(40))));
      expect(JSON.parse(stdout)).toMatchObject({
        allowed: false,
        status: { message: expect.stringContaining("flock is 40") },
      });
    });

    it("denies in policy-server, as scaffolded", async () => {
      const config = "rules: { flock-too-large: { max: 20 } }";
      const server = await startPolicyServer(
        scaffoldText(["--policy", module, "--standalone", "--mode=protect"], config),
      );
      onTestFinished(server.stop);
      const review = (flock: number) => server.review("wardpack-farm-farm-example", createRequest(goose(flock)));
      expect([(await review(20)).allowed, (await review(21)).allowed]).toEqual([true, false]);
    });
  });
});

describe.each(["build/farm.wasm", "build", "."])("the path %s", (path) => {
  const output = (...args: string[]) => wardpack([...args, path], { cwd: root }).stdout;

  it("does for rules, explain, scaffold and verify", () => {
    expect(JSON.parse(output("rules", "--format=json", "--policy")).map(({ name }) => name)).toEqual([
      "flock-too-large",
      "pond-missing",
      "host-pid",
    ]);
    expect(output("explain", "flock-too-large", "--policy")).toContain("Applies to: Goose\n");
    expect(output("explain", "host-pid", "--policy")).toBe(wardpack(["explain", "host-pid"]).stdout);
    expect(output("scaffold", "--registry=a.example/b", "--policy")).toContain("registry://a.example/b/farm:v1.2.3");
    expect(output("verify")).toMatch(/^build is intact: 6 files/);
  });
});

describeUnless([missingRegistry], "with a real registry", () => {
  it("pushes the build folder, and pins it", async () => {
    const registry = await startRegistry();
    onTestFinished(registry.stop);
    const { stdout } = wardpack(["push", `${registry.address}/own`, "build", "--format=json"], { cwd: root });
    const { modules } = JSON.parse(stdout);
    expect(modules).toMatchObject([{ policy: "farm", reference: expect.stringContaining("/own/farm:v1.2.3") }]);
    const pinned = wardpack(["scaffold", "--policy=build", "--pins=-"], { cwd: root, input: stdout });
    expect(pinned.stdout).toContain(modules[0].pinned);
  });
});
