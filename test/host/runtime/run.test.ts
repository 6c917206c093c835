import { describe, expect, it } from "vitest";
import { createRequest } from "../../../host/pack/tester/admission.ts";
import { hostCallOver } from "../../../host/runtime/context.ts";
import { folderWith, wardpack } from "../../support/cli.ts";
import { asking, foreignPolicy, replying } from "../../support/foreign-policy.ts";
import { manifest, stream } from "../../support/manifests.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

const pod = (spec: object = {}) =>
  manifest("v1", "Pod", "shop/web", { spec: { containers: [{ name: "app", image: "app:1" }], ...spec } });
const requestFor = (object: object) => ({ ...createRequest({ ...object }), uid: "7" });
const account = (path: string, fields?: object) => manifest("v1", "ServiceAccount", path, fields);

function run(args: string[], files: Record<string, string | Buffer> = {}, request: object = requestFor(pod())) {
  const cwd = folderWith({ "request.json": JSON.stringify(request), ...files });
  const { status, stdout, stderr } = wardpack(["run", "--request", "request.json", ...args], { cwd });
  return { status, stdout, stderr, response: stdout === "" ? undefined : JSON.parse(stdout) };
}

function failure(words: string) {
  return { status: 2, stdout: "", stderr: expect.stringContaining(words) };
}

describe("a request", () => {
  const onHostNetwork = requestFor(pod({ hostNetwork: true }));

  it("is allowed with status 0", () => {
    expect(run(["pod-security"])).toMatchObject({ status: 0, stdout: '{"uid":"7","allowed":true}\n', stderr: "" });
  });

  it("is denied with status 1, bare, in an AdmissionReview or from standard input", () => {
    const bare = run(["pod-security"], {}, onHostNetwork);
    expect(bare).toMatchObject({ status: 1, response: { uid: "7", allowed: false } });
    expect(bare.response.status.message).toMatch(/^host-network: /);
    const review = { apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", request: onHostNetwork };
    expect(run(["pod-security"], {}, review)).toEqual(bare);
    const piped = wardpack(["run", "pod-security", "-r", "-"], { input: JSON.stringify(review) });
    expect(piped).toMatchObject({ status: 1, stdout: bare.stdout });
  });

  it("is judged by the settings", () => {
    const files = { "settings.yaml": "rules:\n  host-network: warning\n" };
    const { status, response } = run(["pod-security", "--settings", "settings.yaml"], files, onHostNetwork);
    expect([status, response.warnings]).toEqual([0, [expect.stringMatching(/^host-network: /)]]);
  });

  it("is not judged by invalid settings", () => {
    const outcome = run(["pod-security", "-s", "settings.yaml"], { "settings.yaml": "rules: {host-netwrk: off}" });
    expect(outcome).toMatchObject(failure("settings.yaml: the settings are invalid"));
    expect(outcome.stderr).toContain('"host-network"');
  });

  it.each([
    ["a manifest", JSON.stringify(pod()), '"wardpack check" takes manifests'],
    ["broken JSON", '{"uid": ', "request.json:1:"],
    ["an empty file", "", "expected an AdmissionReview"],
    ["two documents", stream(onHostNetwork, onHostNetwork), "holds 2 documents"],
  ])("cannot be %s", (_, text, words) => {
    expect(run(["all"], { "request.json": text })).toMatchObject(failure(words));
  });

  it.each([
    [[], "name one module and a request"],
    [["pod-securty"], 'did you mean "pod-security"'],
    [["./request.json"], "is not a WASM module"],
    [["all", "--set", "a=b"], "--set has no use without --context"],
    [["all", "--settings", "-", "--context", "-"], "can read standard input"],
  ])("is refused with %j", (args, words) => {
    expect(run(args)).toMatchObject(failure(words));
  });
});

describe("somebody else's module", () => {
  const runForeign = (design: Parameters<typeof foreignPolicy>[0], ...args: string[]) =>
    run(["./policy.wasm", ...args], { "policy.wasm": foreignPolicy(design), "held.yaml": stream(account("shop/web")) });

  it("has its reply turned into an AdmissionResponse", () => {
    const reply = { accepted: false, message: "no", code: 403, warnings: ["mind"], audit_annotations: { a: "b" } };
    expect(runForeign({ validate: (text) => replying(text, reply) }).response).toEqual({
      uid: "7",
      allowed: false,
      status: { message: "no", code: 403 },
      warnings: ["mind"],
      auditAnnotations: { a: "b" },
    });
  });

  it("cannot act on a CI job through its message", () => {
    const message = "##[error]no";
    const { stdout, response } = runForeign({ validate: (text) => replying(text, { accepted: false, message }) });
    expect(stdout).not.toContain("##[");
    expect(response.status.message).toBe(message);
  });

  it("has its mutation turned into a patch", () => {
    const reply = { accepted: true, mutated_object: pod({ hostname: "a" }) };
    const { patch } = runForeign({ validate: (text) => replying(text, reply) }).response;
    expect(JSON.parse(atob(patch))).toEqual([{ op: "add", path: "/spec/hostname", value: "a" }]);
  });

  it("denies with code 500 if it traps", () => {
    expect(runForeign({ validate: () => "(unreachable)" })).toMatchObject({
      status: 1,
      response: { allowed: false, status: { code: 500, message: expect.stringContaining("unreachable") } },
    });
  });

  it("may print through WASI, but not into the response", () => {
    const outcome = runForeign({
      imports: `(import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "fd_close" (func (param i32) (result i32)))`,
      validate(text) {
        const [start, size] = text("hello").split(/(?<=\)) /);
        return `(i32.store (i32.const 4096) ${start}) (i32.store (i32.const 4100) ${size})
          (drop (call $write (i32.const 1) (i32.const 4096) (i32.const 1) (i32.const 4104)))
          ${replying(text, { accepted: true })}`;
      },
    });
    expect(outcome).toMatchObject({ status: 0, stdout: '{"uid":"7","allowed":true}\n', stderr: "hello" });
  });

  it("cannot import what Kubewarden does not link", () => {
    const design = { imports: '(import "env" "abort" (func))', validate: () => "(unreachable)" };
    expect(runForeign(design)).toMatchObject(failure("imports env.abort"));
  });

  const question = { api_version: "v1", kind: "ServiceAccount", namespace: "shop", name: "web", disable_cache: false };
  const declaring = (apiVersion: string, kind: string): Parameters<typeof foreignPolicy>[0] => ({
    validate: (text) => asking(text, "get_resource", question),
    metadata: { contextAwareResources: [{ apiVersion, kind }] },
  });

  it("reads the kinds that it declares, and only with --context", () => {
    expect(runForeign(declaring("v1", "ServiceAccount"), "--context", "held.yaml").status).toBe(0);
    expect(runForeign(declaring("v1", "ServiceAccount")).stdout).toContain("has not been granted access");
  });

  it.each([
    ["v1", "Secret"],
    ["v2", "ServiceAccount"],
  ])("cannot read v1/ServiceAccount by declaring %s/%s", (apiVersion, kind) => {
    expect(runForeign(declaring(apiVersion, kind), "--context", "held.yaml").stdout).toContain(
      "has not been granted access to Kubernetes v1/ServiceAccount resources",
    );
  });

  it("gets a note if it declares no kind", () => {
    const { stderr } = runForeign({ ...declaring("v1", "Secret"), metadata: undefined }, "--context", "held.yaml");
    expect(stderr).toContain("declares no contextAwareResources");
  });
});

describe("--context", () => {
  const runWith = (files: Record<string, string>, ...args: string[]) =>
    run(["all", ...args], files, requestFor(pod({ serviceAccountName: "web" })));
  const missesAccount = (files: Record<string, string>, ...args: string[]) => {
    const { response, stderr } = runWith(files, ...args);
    expect(stderr).toBe("");
    return response.warnings.some((warning: string) => warning.startsWith("service-account-missing: "));
  };
  const elsewhere = { "held/a.yaml": stream(account("other/web")) };

  it("turns the rules about other objects on, unless the settings say otherwise", () => {
    expect(missesAccount(elsewhere)).toBe(false);
    expect(missesAccount(elsewhere, "--context", "held")).toBe(true);
    expect(missesAccount({ ...elsewhere, "s.yaml": "contextAware: false" }, "--context", "held", "-s", "s.yaml")).toBe(
      false,
    );
  });

  it("may be empty", () => {
    expect(missesAccount({ "held.yaml": "" }, "--context", "held.yaml")).toBe(true);
  });

  it("joins several paths, and takes Lists apart", () => {
    const list = { apiVersion: "v1", kind: "ServiceAccountList", items: [{ metadata: account("shop/web").metadata }] };
    expect(
      missesAccount({ ...elsewhere, "b.json": JSON.stringify(list) }, "--context", "b.json", "--context", "held"),
    ).toBe(false);
  });

  describeUnless([missingPrograms("kustomize")], "with kustomize", () => {
    it("holds what a kustomization renders", () => {
      const files = { ...elsewhere, "held/kustomization.yaml": "namespace: shop\nresources: [a.yaml]\n" };
      expect(missesAccount(files, "--context", "held")).toBe(false);
      expect(missesAccount(files, "--context", "held", "--no-render")).toBe(true);
    });
  });

  it("gives no verdict if a part is unreadable or contradicts another", () => {
    expect(runWith({}, "--context", "absent")).toMatchObject(failure("absent: cannot read it"));
    expect(runWith({ "a.yaml": "kind: [\n" }, "--context", "a.yaml")).toMatchObject(failure("a.yaml:"));
    const versions = stream(account("shop/web"), account("shop/web", { secrets: [] }));
    expect(runWith({ "a.yaml": versions }, "--context", "a.yaml")).toMatchObject(failure("a.yaml:2 and a.yaml:4"));
  });

  it.each([
    [{ namespace: "shop" }, "a b"],
    [{ label_selector: "tier=web" }, "a c"],
    [{ label_selector: "tier notin (web, db),!beta" }, "b"],
    [{ field_selector: "metadata.namespace=shop,metadata.name!=a" }, "b"],
  ])("lists by %j", (filter, names) => {
    const labelled = { metadata: { labels: { tier: "web" } } };
    const ask = hostCallOver([account("shop/a", labelled), account("shop/b"), account("other/c", labelled)]);
    const operation = "namespace" in filter ? "list_resources_by_namespace" : "list_resources_all";
    const { items } = JSON.parse(
      ask("kubernetes", operation, JSON.stringify({ api_version: "v1", kind: "ServiceAccount", ...filter })),
    );
    expect(items.map(({ metadata }: ReturnType<typeof account>) => metadata.name).join(" ")).toBe(names);
  });
});
