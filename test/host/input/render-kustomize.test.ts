import { chmodSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import {
  checkIn,
  deployment,
  type Files,
  indented,
  PRIVILEGED,
  patch,
  placesOf,
  withOnly,
} from "../../support/rendering.ts";
import { missingShared, shared } from "../../support/shared.ts";
import { describeUnless } from "../../support/skip.ts";

const BASE = { "base/kustomization.yaml": "resources: [web.yaml]\n", "base/web.yaml": deployment("web") };
const PRIVILEGED_BASE = { ...BASE, "base/web.yaml": deployment("web", PRIVILEGED) };
const PRIVILEGING = patch("web", `- name: app\n${indented(PRIVILEGED, 2)}`);
const CONTAINER = "/spec/template/spec/containers/0";

function overlay(more: string, files: Files = {}, base = BASE): Files {
  return { ...base, "prod/kustomization.yaml": `resources: [../base]\n${more}`, ...files };
}

function placesFor(rule: string, files: Files, args: string[] = []) {
  const report = checkIn(files, ["--select", rule, ...args]);
  expect(report.errors).toEqual([]);
  return placesOf(report.findings);
}

function operations(text: string) {
  return `patches:\n- target: {kind: Deployment}\n  patch: |\n${indented(text, 4)}`;
}

describeUnless([missingPrograms("kustomize")], "kustomizations", () => {
  it("reports a base's fault once, whatever the overlays call the object", () => {
    const files = overlay(
      "namespace: prod\nnamePrefix: prod-\npatches: [{path: side.yaml}]\n",
      {
        "prod/side.yaml": patch("web", "- {name: side, image: envoy:1}\n"),
        "staging/kustomization.yaml": "resources: [../base]\nnamespace: staging\nnameSuffix: -staging\n",
      },
      PRIVILEGED_BASE,
    );
    const report = checkIn(files, ["--select", "privileged-container"]);
    expect(report.findings).toMatchObject([
      {
        file: "base/web.yaml",
        line: 17,
        column: 25,
        renderings: [{ tool: "kustomize", path: "prod" }, { path: "staging" }],
      },
    ]);
    expect(report).toMatchObject({ status: 1, skipped: [], summary: { files: 5, objects: 1 } });
  });

  it("passes a fault that the overlay mends", () => {
    const files = overlay(
      "patches: [{path: p.yaml}]\n",
      { "prod/p.yaml": PRIVILEGING.replace("true", "false") },
      PRIVILEGED_BASE,
    );
    expect(placesFor("privileged-container", files)).toEqual([]);
  });

  it.each<[string, Files, string]>([
    ["a patch file", overlay("patches: [{path: p.yaml}]\n", { "prod/p.yaml": PRIVILEGING }), "prod/p.yaml:10"],
    ["an inline patch", overlay(`patches:\n- patch: |-\n${indented(PRIVILEGING, 4)}`), "prod/kustomization.yaml:13"],
    [
      "the second document of an inline patch",
      overlay(`patchesStrategicMerge:\n- |\n${indented(`${patch("web", "- name: app\n")}---\n${PRIVILEGING}`, 2)}`),
      "prod/kustomization.yaml:22",
    ],
    ["a quoted patch", overlay(`patches:\n- patch: ${JSON.stringify(PRIVILEGING)}\n`), "prod/kustomization.yaml:3"],
    [
      "a JSON patch",
      overlay(operations(`- op: add\n  path: ${CONTAINER}/securityContext\n  value:\n    privileged: true\n`)),
      "prod/kustomization.yaml:8",
    ],
    [
      "an appended container",
      overlay(
        operations(
          `- op: add\n  path: /spec/template/spec/containers/-\n  value:\n    name: side\n${indented(PRIVILEGED, 4)}`,
        ),
      ),
      "prod/kustomization.yaml:10",
    ],
    [
      "a Component",
      overlay("components: [../c]\n", {
        "c/kustomization.yaml": "kind: Component\npatches: [{path: p.yaml}]\n",
        "c/p.yaml": PRIVILEGING,
      }),
      "c/p.yaml:10",
    ],
    [
      "a transformer's patch",
      overlay("transformers: [t.yaml]\n", {
        "prod/t.yaml": "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: t}\npath: p.yaml\n",
        "prod/p.yaml": PRIVILEGING,
      }),
      "prod/p.yaml:10",
    ],
    ["a patch outside the folder", overlay("patches: [{path: ../p.yaml}]\n", { "p.yaml": PRIVILEGING }), "p.yaml:10"],
    [
      "a renamed base",
      overlay(operations("- {op: replace, path: /metadata/name, value: other}\n"), {}, PRIVILEGED_BASE),
      "base/web.yaml:17",
    ],
    [
      "the base, when the patch selects other labels",
      overlay(
        "patches: [{path: p.yaml, target: {labelSelector: tier=db}}]\n",
        { "prod/p.yaml": PRIVILEGING },
        PRIVILEGED_BASE,
      ),
      "base/web.yaml:17",
    ],
  ])("points into %s", (_, files, place) => {
    expect(placesFor("privileged-container", files)).toEqual([place]);
  });

  it("tells namesakes in two namespaces apart", () => {
    const inNamespace = (name: string) =>
      deployment("web", PRIVILEGED).replace("name: web", `{name: web, namespace: ${name}}`);
    const files = {
      "kustomization.yaml": "resources: [b.yaml, a.yaml]\n",
      "a.yaml": inNamespace("a"),
      "b.yaml": inNamespace("b"),
    };
    expect(checkIn(files, ["--select", "privileged-container"]).findings).toMatchObject([
      { file: "a.yaml", object: { namespace: "a" } },
      { file: "b.yaml", object: { namespace: "b" } },
    ]);
  });

  it("points at the half of an image that is at fault", () => {
    const tagged = overlay("images:\n- name: nginx\n  newName: mirror/nginx\n  newTag: latest\n");
    expect(placesFor("image-tag-latest", tagged)).toEqual(["prod/kustomization.yaml:5"]);
    const renamed = overlay("images: [{name: nginx, newName: mirror/nginx}]\n", {
      "base/web.yaml": deployment("web", "", "nginx:latest"),
    });
    expect(placesFor("image-tag-latest", renamed)).toEqual(["base/web.yaml:15"]);
  });

  it("points at the replacement that sets a value", () => {
    const files = overlay(`configMapGenerator: [{name: versions, literals: ["web=nginx:latest"]}]
replacements:
- source: {kind: ConfigMap, fieldPath: data.web}
  targets:
  - select: {kind: Deployment}
    fieldPaths:
    - spec.template.spec.containers.[name=app].image
`);
    expect(placesFor("image-tag-latest", files)).toEqual(["prod/kustomization.yaml:8"]);
  });

  it("places a missing field where its container is first written, or where it is removed", () => {
    const added = overlay("patches: [{path: p.yaml}]\n", {
      "prod/p.yaml": patch("web", "- {name: side, image: a:1}\n- {name: app, resources: {requests: {cpu: 1}}}\n"),
    });
    expect(placesFor("memory-limit-missing", added)).toEqual(["base/web.yaml:14", "prod/p.yaml:8"]);
    const limited = { "base/web.yaml": deployment("web", "resources: {limits: {memory: 1Gi}}\n") };
    const removed = overlay(operations(`- op: remove\n  path: ${CONTAINER}/resources\n`), limited);
    expect(placesFor("memory-limit-missing", removed)).toEqual(["prod/kustomization.yaml:6"]);
  });

  it("points at a generator's file, and shows none of it", () => {
    const key = `-----BEGIN PRIVATE KEY-----\n${"TUlJRXZRSUJBREFO".repeat(4)}\n-----END PRIVATE KEY-----\n`;
    const files = { "kustomization.yaml": "configMapGenerator:\n- name: tls\n  files:\n  - tls.key\n", "tls.key": key };
    const { stdout } = wardpack(["check"], { cwd: folderWith(files) });
    expect(stdout).toContain("--> kustomization.yaml:4:5");
    expect(stdout).not.toContain("TUlJ");
  });

  it.each<[string, Files]>([
    [
      "a base",
      overlay("", { "base/web.yaml": deployment("web", `env: [{name: PASSWORD, value: hunter2}]\n${PRIVILEGED}`) }),
    ],
    [
      "an inline patch",
      overlay(
        `patches:\n- patch: |\n${indented(PRIVILEGING.replace("app\n", "app\n          env: [{name: TOKEN, value: hunter2}]\n"), 4)}`,
      ),
    ],
    [
      "a JSON patch",
      overlay(
        operations(
          `- {op: add, path: ${CONTAINER}/args, value: [--password, x]}\n- {op: replace, path: ${CONTAINER}/args/1, value: hunter2}\n- {op: add, path: ${CONTAINER}/securityContext, value: {privileged: true}}\n`,
        ),
      ),
    ],
    [
      "settings",
      overlay("secretGenerator: [{name: s, literals: [a=hunter2]}]\nimages: [{name: nginx, newTag: latest}]\n"),
    ],
  ])("frames a finding in %s without its secrets", (_, files) => {
    const { stdout } = wardpack(["check", "--select", "privileged-container,image-tag-latest"], {
      cwd: folderWith(files),
    });
    expect(stdout).toMatch(/\d \| .*(privileged: true|newTag: latest)/);
    expect(stdout).toContain("note: rendered from prod/\n");
    expect(stdout).not.toContain("hunter2");
  });

  it("checks a manifest that no kustomization uses", () => {
    const files = overlay("", { "base/stray.yaml": deployment("stray", PRIVILEGED) });
    expect(placesFor("privileged-container", files)).toEqual(["base/stray.yaml:17"]);
  });

  it("follows a base outside the given path, unless it is excluded", () => {
    const files = overlay("", { ".gitignore": "base/\n", "prod/own.yaml": deployment("own") }, PRIVILEGED_BASE);
    expect(placesFor("privileged-container", files, ["prod"])).toEqual(["base/web.yaml:17"]);
    expect(placesFor("privileged-container", files, ["prod", "--exclude", "base"])).toEqual([]);
  });

  it("judges a patch that is named alone by what it does", () => {
    const files = overlay("patches: [{path: p.yaml}]\n", { "prod/p.yaml": PRIVILEGING });
    const report = checkIn(files, [
      "prod/p.yaml",
      "--select",
      "privileged-container,memory-limit-missing,selector-mismatch",
    ]);
    expect(placesOf(report.findings)).toEqual(["prod/p.yaml:10"]);
    expect(report.summary).toMatchObject({ files: 1, objects: 1 });
  });

  it.each([
    ["patches:\n- patch: 'a: [hunter2]'\n", "unable to parse"],
    ["secretGenerator: [{name: s, literals: [hunter2]}]\n", "key=value"],
    ["secretGenerator: [{name: s, literals: [a=hunter2, hunter3]}]\n", "key=value"],
    [
      "patches:\n- patch: '{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: hunter2}}'\n",
      "no resource matches",
    ],
    ["resourcs: []\n", 'unknown field "resourcs"'],
  ])("reports the failure of %j without secrets, and checks the rest", (more, cause) => {
    const report = checkIn(overlay(more, { "plain.yaml": deployment("plain") }));
    expect(report).toMatchObject({ status: 2, summary: { objects: 1 } });
    expect(report.errors).toEqual([{ file: "prod/kustomization.yaml", message: expect.stringContaining(cause) }]);
    expect(report.errors[0].message).not.toContain("hunter");
  });

  it("reports a base that does not parse once, at its line", () => {
    const files = overlay("", {
      "base/web.yaml": "a: 1\nb: c: d\n",
      "staging/kustomization.yaml": "resources: [../base]\n",
    });
    expect(wardpack(["check"], { cwd: folderWith(files) }).stderr.match(/^error: \S+?:\d+/gm)).toEqual([
      "error: base/web.yaml:2",
    ]);
  });

  it("takes a folder whose name looks like a flag or a command, and writes nothing", () => {
    const name = "--output=$(touch x)";
    const cwd = folderWith({
      [`${name}/kustomization.yaml`]: "resources: [web.yaml]\n",
      [`${name}/web.yaml`]: deployment("web"),
    });
    expect(checkJson([], { cwd })).toMatchObject({ errors: [], summary: { objects: 1 } });
    expect(readdirSync(cwd, { recursive: true })).toHaveLength(3);
  });

  it("runs a plugin only with --allow-plugins", () => {
    const cwd = folderWith({
      "kustomization.yaml": "generators: [plugin.yaml]\n",
      "plugin.yaml":
        "apiVersion: acme.example/v1\nkind: Maker\nmetadata:\n  name: maker\n  annotations:\n    config.kubernetes.io/function: 'exec: {path: ./make.sh}'\n",
      "make.sh": `#!/bin/sh\ncat > /dev/null\ntouch ran\ncat <<END\n${deployment("made", PRIVILEGED)}END\n`,
    });
    chmodSync(join(cwd, "make.sh"), 0o755);
    expect(checkJson([], { cwd }).errors).toMatchObject([
      { file: "plugin.yaml", message: expect.stringContaining("--allow-plugins") },
    ]);
    expect(existsSync(join(cwd, "ran"))).toBe(false);
    const allowed = checkJson(["--allow-plugins", "--select", "privileged-container"], { cwd });
    expect(placesOf(allowed.findings)).toEqual(["kustomization.yaml"]);
    expect(existsSync(join(cwd, "ran"))).toBe(true);
  });
});

describeUnless([missingPrograms("kubectl")], "without kustomize", () => {
  it("renders with kubectl", () => {
    const report = checkIn(overlay("", {}, PRIVILEGED_BASE), ["--select", "privileged-container"], withOnly("kubectl"));
    expect(placesOf(report.findings)).toEqual(["base/web.yaml:17"]);
  });
});

describeUnless([missingPrograms("kustomize"), missingShared], "real repositories", () => {
  it.each([
    ["flux-example", 26],
    ["microservices-demo", 50],
  ])("passes %s, with a line for every finding", (name, files) => {
    const report = checkJson([], { cwd: shared(`corpus/manifests/${name}`) });
    const remote = report.unrendered.filter(({ reason }) => reason.includes("its chart is remote"));
    expect([report.summary.error, report.summary.files, report.errors.length]).toEqual([0, files, remote.length]);
    expect(placesOf(report.findings).filter((place) => !/:\d+$/.test(place))).toEqual([]);
  });
});
