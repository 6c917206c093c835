import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";
import { application, checkoutWith, helmRelease, manifest, SHOP_URL, WEB_CHART } from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartFile, deployment, PRIVILEGED } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const BASELINE = "wardpack-baseline.jsonl";
const REMOTE = application("db", { repoURL: "https://charts.example", chart: "db", targetRevision: "1.0.0" });
const WEB = { "argo/web.yaml": application("web", { path: "web" }), "web/web.yaml": deployment("web") };

function init(cwd: string, args: string[] = [], folder = ".") {
  const { status, stdout, stderr } = wardpack(["init", folder, ...args], { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const text = readFileSync(join(cwd, folder, "wardpack.yaml"), "utf8");
  return { ...parse(text), text, told: stdout.replace(/\n {4}(?! )/g, " "), next: /Next.*\n +(.*)/.exec(stdout)?.[1] };
}

const statusIn = (cwd: string, ...args: string[]) => wardpack(["check", ...args], { cwd }).status;

describeUnless([missingPrograms("git")], "init in a checkout", () => {
  it("maps the remote without its credentials, so that a checkout under another address works", () => {
    const files = { ...WEB, "web/web.yaml": deployment("web", PRIVILEGED) };
    const cwd = checkoutWith(files, `${SHOP_URL.replace("//", "//me:s3cr@t@")}?token=hush`);
    const { repositories, text, told } = init(cwd);
    expect(repositories).toEqual({ [SHOP_URL]: "." });
    expect(text + told).not.toMatch(/s3cr|hush|me:/);
    expect(told).toContain("Argo CD: 1 of 1 deployment");
    execFileSync("git", ["-C", cwd, "remote", "set-url", "origin", "https://ci.example/build/7"]);
    expect(checkJson([], { cwd })).toMatchObject({ status: 1, summary: { deployments: { rendered: 1 } } });
  });

  it("starts paths at the folder of the settings, and maps no local remote", () => {
    expect(init(checkoutWith(WEB), [], "argo").repositories).toEqual({ [SHOP_URL]: ".." });
    expect(init(checkoutWith(WEB, "/srv/git/shop")).repositories).toBeUndefined();
  });

  it("does not let the checkout stand for a branch that holds other files", () => {
    const cwd = checkoutWith({ "app.yaml": application("web", { path: "out", targetRevision: "rendered" }) });
    expect(init(cwd)).toMatchObject({ next: "wardpack check --allow-remote" });
    expect(checkJson([], { cwd }).unrendered).toMatchObject([{ fault: false }]);
  });

  it("accepts a plugin by name, with the kustomization that it completes, and no later fault of it", () => {
    const cwd = checkoutWith({
      "app.yaml": application("web", { path: "web", plugin: { name: "tanka" } }),
      "web/kustomization.yaml": "resources: [generated.yaml]\n",
    });
    expect(init(cwd).unrendered).toMatchObject([
      { kinds: ["Application"], namespaces: ["argocd"], names: ["web"], causes: ["plugin"] },
      { paths: ["/web/kustomization.yaml"] },
    ]);
    expect(checkJson([], { cwd })).toMatchObject({ status: 0, notices: [] });
    writeFileSync(join(cwd, "app.yaml"), application("web", { path: "wbe", plugin: { name: "tanka" } }));
    expect(statusIn(cwd)).toBe(2);
  });

  it("accepts no fault, even offline", () => {
    const cwd = checkoutWith({ "app.yaml": application("web", { path: "wbe" }) });
    const { unrendered, told } = init(cwd, ["--offline"]);
    expect([unrendered, statusIn(cwd)]).toEqual([undefined, 2]);
    expect(told).toMatch(/Fails the run.*app.yaml:\d+.*"wbe" does not exist/s);
  });
});

describe("init", () => {
  it("accepts what is remote only when told to, and then only what is there", () => {
    const cwd = folderWith({ "db.yaml": REMOTE });
    const { unrendered, next } = init(cwd);
    expect([unrendered, next, statusIn(cwd)]).toEqual([undefined, "wardpack check --allow-remote", 2]);
    expect([init(cwd, ["--force", "--offline"]).next, statusIn(cwd)]).toEqual(["wardpack check", 0]);
    writeFileSync(join(cwd, "cache.yaml"), REMOTE.replace("name: db", "name: cache"));
    expect(statusIn(cwd)).toBe(2);
  });

  it("accepts a ResourceSet and a live generator", () => {
    const generators = [{ pullRequest: { github: { owner: "a", repo: "b" } } }];
    const template = { metadata: { name: "a" }, spec: parse(REMOTE).spec };
    const cwd = folderWith({
      "a.yaml": manifest("fluxcd.controlplane.io/v1", "ResourceSet", "shop/apps", { spec: {} }),
      "b.yaml": manifest("argoproj.io/v1alpha1", "ApplicationSet", "argocd/prs", { spec: { generators, template } }),
    });
    const { unrendered, told } = init(cwd);
    expect(unrendered).toMatchObject([
      { names: ["prs"], causes: ["live"], reason: expect.stringContaining("live service") },
      { names: ["apps"], causes: ["live"], reason: expect.stringContaining("Flux Operator") },
    ]);
    expect([told.includes("Flux and Argo CD"), statusIn(cwd)]).toEqual([true, 0]);
  });

  it("leads to a run that fails only on what is new, and keeps a baseline that exists", () => {
    const cwd = folderWith({ "old.yaml": deployment("old", PRIVILEGED) });
    init(cwd);
    expect([statusIn(cwd), statusIn(cwd, "--write-baseline", BASELINE)]).toEqual([1, 0]);
    init(cwd, ["--force"]);
    expect(statusIn(cwd)).toBe(0);
    writeFileSync(join(cwd, "new.yaml"), deployment("new", PRIVILEGED));
    expect(statusIn(cwd)).toBe(1);
  });

  it("starts no baseline where nothing fails", () => {
    const cwd = folderWith({ "web.yaml": deployment("web") });
    expect([init(cwd).baseline, existsSync(join(cwd, BASELINE))]).toEqual([undefined, false]);
  });

  it("excludes templates and broken fixtures, and no file that may be deployed or that holds an object", () => {
    const [template, broken] = [deployment("a", "{% if x %}\n"), deployment("a", "ports: [\n")];
    const cwd = folderWith({
      "roles/[a] b*.yaml": template,
      "pkg/testdata/one.yaml": broken,
      "test/invalid-port.yaml": broken,
      "roles/mixed.yaml": `${deployment("b")}---\n${template}`,
      "envs/test/web.yaml": broken,
      "own/wardpack.yaml": "",
      "own/a.yaml": template,
    });
    expect(init(cwd).exclude).toHaveLength(3);
    const files = checkJson([], { cwd }).errors.map(({ file }) => file);
    expect(files).toEqual(["envs/test/web.yaml", "own/a.yaml", "roles/mixed.yaml"]);
  });

  it("still writes the file where settings below are broken", () => {
    const cwd = folderWith({ "app/wardpack.yaml": "exclude: 3", "app/web.yaml": deployment("web") });
    expect(wardpack(["init"], { cwd })).toMatchObject({ status: 0, stderr: expect.stringContaining("app/wardpack") });
    expect(existsSync(join(cwd, "wardpack.yaml"))).toBe(true);
  });
});

describeUnless([missingPrograms("kustomize")], "init with a remote base", () => {
  const listed = "resources: [web.yaml, https://git.example/base.yaml]\n";
  const unreadable = `${listed}patches: [{target: {name: web}, patch: '[{op: remove, path: /spec/none}]'}]\n`;

  it("does not let the accepted base hide that the rest no longer builds", () => {
    const cwd = folderWith({ "kustomization.yaml": listed, "web.yaml": deployment("web") });
    init(cwd, ["--offline"]);
    expect(statusIn(cwd)).toBe(0);
    writeFileSync(join(cwd, "kustomization.yaml"), unreadable);
    expect(statusIn(cwd)).toBe(2);
  });

  it("says so if the rest does not build from the start", () => {
    const cwd = folderWith({ "kustomization.yaml": unreadable, "web.yaml": deployment("web") });
    const { unrendered, next } = init(cwd);
    expect([unrendered, next]).toEqual([undefined, "wardpack check --allow-remote"]);
    expect(init(cwd, ["--force", "--offline"]).told).toContain("none of it is checked");
    expect(statusIn(cwd)).toBe(0);
  });
});

describeUnless([missingPrograms("helm")], "init with a chart", () => {
  const VALUES = "memory: 1Gi\n";
  const inChart = (files: Record<string, string>) => ({
    ...WEB_CHART,
    ...Object.fromEntries(Object.entries(files).map(([file, text]) => [join("charts/web", file), text])),
  });
  const setsIn = (files: Record<string, string>) =>
    init(folderWith(files)).charts?.["charts/web"].map(({ values = [] }) =>
      values.join(" ").replaceAll("charts/web/", ""),
    );

  it("checks each environment", () => {
    const cwd = folderWith(inChart({ "values-prod.yaml": "privileged: true\n" }));
    expect(statusIn(cwd)).toBe(0);
    init(cwd);
    const { findings } = checkJson(["--select", "privileged-container"], { cwd });
    expect(findings).toMatchObject([{ renderings: [{ values: "prod" }] }]);
  });

  it("knows the usual names, and lays an environment over its layers", () => {
    const environments = ["values-prod.yaml", "values-prod-eu.yaml", "values.dev.yml", "env/qa.yaml"];
    const others = ["values-common.yaml", "ci/one-values.yaml", "values-prod-secrets.yaml", "../../envs/uat/web.yaml"];
    const files = Object.fromEntries([...environments, ...others].map((file) => [file, VALUES]));
    expect(setsIn(inChart({ ...files, "env/app.yaml": "logLevel: debug\n" }))).toEqual([
      "",
      "values-common.yaml values.dev.yml",
      "values-common.yaml values-prod.yaml",
      "values-common.yaml values-prod.yaml values-prod-eu.yaml",
      "values-common.yaml env/qa.yaml",
      "values-common.yaml envs/uat/web.yaml",
    ]);
  });

  it("gives a file outside the charts to none of several", () => {
    const files = { ...WEB_CHART, "env/prod.yaml": VALUES };
    expect(setsIn(files)).toEqual(["", "env/prod.yaml"]);
    expect(setsIn({ ...files, "charts/db/Chart.yaml": chartFile("db") })).toBeUndefined();
  });

  it("leaves out the values that do not render, and says so", () => {
    const needs = '{{ $_ := required "give a host" .Values.host }}';
    const cwd = folderWith(
      inChart({ "templates/needs.yaml": needs, "values-prod.yaml": "host: a\n", "values-large.yaml": VALUES }),
    );
    const { charts, told, text } = init(cwd);
    expect(charts).toEqual({ "charts/web": [{ name: "prod", values: ["charts/web/values-prod.yaml"] }] });
    for (const each of [told, text]) expect(each).toContain("- charts/web/values-large.yaml");
    expect(statusIn(cwd)).toBe(0);
  });

  it("takes the defaults for a layer if they only lack what the environments give", () => {
    const files = {
      "templates/job.yaml": deployment("job", "", "{{ .Values.image }}"),
      "values-dev.yaml": "image: a:1\nprivileged: false\n",
      "values-prod.yaml": "image: a:2\nprivileged: false\n",
    };
    expect(setsIn(inChart(files))).toEqual(["values-dev.yaml", "values-prod.yaml"]);
    expect(setsIn(inChart({ ...files, "values.yaml": `privileged: true\n${VALUES}` }))).toContain("");
  });

  it("gives no values to one that is deployed", () => {
    expect(setsIn({ ...inChart({ "values-prod.yaml": VALUES }), "web.yaml": helmRelease("shop/web") })).toBeUndefined();
  });
});
