import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { parseAllDocuments, stringify } from "yaml";
import { masked } from "../../../host/deploy/render/masking.ts";
import { DiskModules } from "../../../host/modules/loader.ts";
import { COMMAND, folderWith, wardpack } from "../../support/cli.ts";
import { kubectlValues, unfitKubectl } from "../../support/kubectl.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

const MASK = "********";
const base64 = (text: string) => Buffer.from(text).toString("base64");
const object = (kind: string, fields = {}, name = "a") => ({ apiVersion: "v1", kind, metadata: { name }, ...fields });
const withContainer = (fields: object) => object("Pod", { spec: { containers: [{ name: "app", ...fields }] } });
const withEnv = (name: string, value: string) => withContainer({ env: [{ name, value }] });
const withValues = (values: object) => ({ ...object("HelmRelease", { spec: { values } }), apiVersion: HELM });
const HELM = "helm.toolkit.fluxcd.io/v2";
const render = (cwd: string, ...args: string[]) => wardpack(["render", ...args], { cwd });
const namesIn = (yaml: string) =>
  parseAllDocuments(yaml).map((each) => `${each.get("kind")} ${each.getIn(["metadata", "name"])}`);

const modules = new DiskModules();
async function shown(value: object, secrets: string[] = []) {
  return JSON.parse((await masked([{ json: JSON.stringify(value), secrets }], modules)).jsons[0]);
}

describe("masking", () => {
  it.each<[string, (secret: string) => object]>([
    ["a Secret's data", (secret) => object("Secret", { data: { a: base64(secret), empty: "" }, type: "Opaque" })],
    ["a Secret's text", (secret) => object("Secret", { stringData: { a: secret }, immutable: true })],
    ["a Secret's misspelt data", (secret) => object("Secret", { stringdata: { a: secret } })],
    ["a Secret among values", (secret) => withValues({ extra: [object("Secret", { stringData: { a: secret } })] })],
    ["a variable", (secret) => withEnv("DB_PASSWORD", secret)],
    ["a URL", (secret) => withEnv("DB", `postgres://app:${secret}@db/shop`)],
    ["flags", (secret) => withContainer({ args: [`--db-password=${secret}`, "--token", secret, "--port", "80"] })],
    ["a ConfigMap", (secret) => object("ConfigMap", { data: { apiToken: secret, mode: "fast" } })],
    ["a release's values", (secret) => withValues({ auth: { password: secret, clientSecret: secret, user: "app" } })],
  ])("hides %s, and nothing beside it", async (_, make) => {
    expect(await shown(make("Zq8hunter2x"))).toEqual(make(MASK));
  });

  it("knows a key by its form, under any name", async () => {
    const key = "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkq\n-----END PRIVATE KEY-----\n";
    const make = (a: string, b: string) => object("ConfigMap", { data: { a, b }, binaryData: { c: base64(a) } });
    expect(await shown(make(key, `ghp_${"aZ3k".repeat(9)}`))).toEqual(make(MASK, MASK));
  });

  it.each([
    withEnv("GREETING", "hello there"),
    withEnv("DB_PASSWORD", "$(OTHER)"),
    withEnv("DB", "postgres://app:$(PASSWORD)@db:5432/shop"),
    withContainer({ args: ["--tls-secret=web-tls", "--token-file", "/run/token", "--password", "--verbose"] }),
    withValues({ existingSecret: "db", secret: "db", secretKey: "password" }),
    object("ExternalSecret", { spec: { data: [{ secretKey: "password", remoteRef: { key: "db" } }] } }),
    object("ConfigMap", { data: { "app.ini": "[db]\nhost = db\n" } }),
  ])("leaves %j", async (value) => {
    expect(await shown(value)).toEqual(value);
  });

  it("hides a substituted value wherever it stands", async () => {
    const spec = { host: "a.s3cr3t.io", encoded: base64("s3cr3t"), pin: 987654, short: "abc", map: { "x-s3cr3t": 1 } };
    expect((await shown(object("Thing", { spec }), ["s3cr3t", "cr3t.io", "987654", "abc"])).spec).toEqual({
      ...{ host: `a.${MASK}`, encoded: MASK, pin: MASK, short: "abc", map: { [`x-${MASK}`]: 1 } },
    });
  });

  it("leaves a pull secret valid, and drops kubectl's copy", async () => {
    const data = { ".dockerconfigjson": base64('{"auths":{"a":{"password":"hunter2"}}}') };
    const annotations = { "kubectl.kubernetes.io/last-applied-configuration": JSON.stringify({ data }) };
    const result = await shown(object("Secret", { data, metadata: { annotations } }));
    expect(JSON.parse(atob(result.data[".dockerconfigjson"]))).toEqual({ auths: {} });
    expect(Object.values(result.metadata.annotations)).toEqual(["{}"]);
  });
});

describe("render", () => {
  const FILES = {
    "a.yaml": `# the password is hunter2\n${stringify(object("Secret", { stringData: { a: "hunter2" } }))}`,
    "b.json": '{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"a.io/v1","kind":"B","n":9007199254740993}]}',
  };

  it.each(["yaml", "json"])("masks secrets in %s unless they are asked for, and rounds no number", (format) => {
    const cwd = folderWith(FILES);
    const { status, stdout, stderr } = render(cwd, "--format", format);
    expect([status, stdout.includes("hunter2"), stdout.includes("9007199254740993")]).toEqual([0, false, true]);
    expect(stderr).toContain("masked 1 secret value");
    expect(render(cwd, "--format", format, "--show-secrets").stdout).toContain("hunter2");
  });

  it("prints the rest of unreadable input, and fails", () => {
    const { status, stdout, stderr } = render(
      folderWith({ ...FILES, "c.yaml": "apiVersion: v1\nkind: Pod\n  a: b\n" }),
      "--format",
      "json",
    );
    expect([status, JSON.parse(stdout).kind, JSON.parse(stdout).items.length]).toEqual([2, "List", 2]);
    expect(stderr).toMatch(/^error: c\.yaml:\d+/m);
  });

  it("fails without an object", () => {
    expect(render(folderWith({}))).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("no Kub") });
  });
});

describeUnless([missingPrograms("bash")], "render into a closed pipe", () => {
  it("ends quietly", () => {
    const many = Array.from({ length: 3000 }, (_, index) => stringify(object("ConfigMap", {}, `m${index}`)));
    const cwd = folderWith({ "a.yaml": many.join("---\n") });
    const args = ["-o", "pipefail", "-c", '"$0" "$1" render | head -1', process.execPath, COMMAND];
    expect(spawnSync("bash", args, { cwd, encoding: "utf8" })).toMatchObject({
      status: 0,
      stdout: "---\n",
      stderr: "",
    });
  });
});

describeUnless([unfitKubectl()], "kubectl", () => {
  it.each(["yaml", "json"])("reads render's %s as it reads the source", (format) => {
    const texts = [
      "yes",
      "n",
      "Off",
      "0o7",
      "017",
      "1e3",
      "1:30",
      "~",
      "1_000",
      ".inf",
      "2001-01-01",
      "=",
      "<<",
      "a: b",
      "a #b",
    ];
    const strings = JSON.stringify(
      Object.fromEntries([...texts, " a\nb", "a\n\n", "é\u0085"].map((text) => [text, text])),
    );
    const source = `apiVersion: a.io/v1\nkind: A\nmetadata: {name: a}\nspec:\n  plain: [yes, 0o7, 017, 1e3, 1:30, 1.0, 1e21, ~, {}, []]\n  quoted: ${strings.replace('"<<":', '"x":').replaceAll("\u0085", "\\N")}\n`;
    const expected = kubectlValues(source);
    expect(expected).toHaveLength(1);
    expect(kubectlValues(render(folderWith({ "a.yaml": source }), "--format", format).stdout)).toEqual(expected);
  });
});

describeUnless([missingPrograms("helm", "kustomize")], "render of a Flux repository", () => {
  const flux = (kind: string, name: string, spec: object, apiVersion = HELM) =>
    stringify({ apiVersion, kind, metadata: { name, namespace: "flux-system" }, spec });
  const sourceRef = { kind: "GitRepository", name: "flux-system" };
  const postBuild = { substituteFrom: [{ kind: "Secret", name: "vars" }] };
  const cluster = (name: string) => ({
    [`clusters/${name}/apps.yaml`]: flux(
      "Kustomization",
      "apps",
      { path: "./apps", sourceRef, postBuild },
      "kustomize.toolkit.fluxcd.io/v1",
    ),
    [`clusters/${name}/vars.yaml`]: stringify(
      object("Secret", {
        metadata: { name: "vars", namespace: "flux-system" },
        stringData: { DOMAIN: `${name}.hidden.io` },
      }),
    ),
  });
  const FILES = {
    ...cluster("prod"),
    ...cluster("test"),
    "apps/kustomization.yaml": "resources: [web.yaml, far.yaml]",
    "apps/unused.yaml": stringify(object("ConfigMap", {}, "unused")),
    "apps/web.yaml": flux("HelmRelease", "web", {
      chart: { spec: { chart: "./chart", sourceRef } },
      values: { host: `www.\${DOMAIN}` },
    }),
    "apps/far.yaml": flux("HelmRelease", "far", {
      chart: { spec: { chart: "far", sourceRef: { kind: "Bucket", name: "b" } } },
    }),
    "chart/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}",
    "chart/templates/map.yaml":
      "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\ndata: {host: {{ .Values.host }} }\n",
  };

  it("prints each cluster with its charts, masks what came from a Secret, and tells what is missing", () => {
    const cwd = folderWith(FILES);
    const { status, stdout, stderr } = render(cwd);
    const each = ["ConfigMap web", "HelmRelease far", "HelmRelease web", "Kustomization apps", "Secret vars"];
    const [, ...clusters] = stdout.split(/^---\n# ===== /m);
    expect(clusters.map((text) => [text.split(" =====")[0], namesIn(`#${text}`).sort()])).toEqual([
      ["Cluster 1 of 2, from clusters/prod/", each],
      ["Cluster 2 of 2, from clusters/test/", each],
    ]);
    expect([status, stdout.includes("hidden.io"), stdout.includes(`www.${MASK}`)]).toEqual([2, false, true]);
    expect(stderr).toMatch(/^error: apps\/far\.yaml:\d+.*HelmRelease flux-system\/far was not rendered/m);
    expect(render(cwd, "--show-secrets").stdout).toContain("host: www.prod.hidden.io");
  });

  it("passes once the settings accept what is missing", () => {
    const cwd = folderWith({ ...FILES, "wardpack.yaml": "unrendered: [{names: [far], reason: it is private}]" });
    expect(render(cwd)).toMatchObject({ status: 0, stderr: expect.stringContaining("left 1 HelmRelease unrendered") });
  });
});
