import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { GitPaths } from "../../../host/renderers/argo/application-set/git-paths.ts";
import { Disk } from "../../../host/system/disk.ts";
import { Artifact } from "../../../host/workspace/artifact.ts";
import { applicationSet, clusterSecret, generatedFrom, git, list } from "../../support/application-sets.ts";
import { folderWith } from "../../support/cli.ts";
import { configMap, manifest } from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

const fromSet = (...args: Parameters<typeof applicationSet>) => generatedFrom({ "set.yaml": applicationSet(...args) });
const paths = (...patterns: string[]) =>
  patterns.map((path) => (path.startsWith("!") ? { path: path.slice(1), exclude: true } : { path }));

describe("the list generator", () => {
  it("makes an Application of each element, and leaves an unknown key as it is", async () => {
    const generator = { list: { elements: [{ id: "a", values: { size: "s" } }], elementsYaml: "- id: b\n" } };
    const { shown, applications, unrendered } = await fromSet(
      [generator],
      "{{ id }}",
      "{{values.size}} {{constructor}}",
    );
    expect(shown).toEqual({ a: "s {{constructor}}", b: "{{values.size}} {{constructor}}" });
    expect(applications[0].metadata).toMatchObject({
      namespace: "argocd",
      finalizers: ["resources-finalizer.argocd.argoproj.io"],
    });
    expect(unrendered).toEqual([]);
  });

  it("keeps what its selector matches", async () => {
    const elements = list({ id: "a", tier: "web" }, { id: "b", tier: "db" }, { id: "c" });
    const kept = async (operator: string, values?: string[]) => {
      const selector = { matchExpressions: [{ key: "tier", operator, values }] };
      return Object.keys((await fromSet([{ ...elements, selector }], "{{id}}")).shown).join("");
    };
    const all = [kept("In", ["web"]), kept("NotIn", ["web"]), kept("Exists"), kept("DoesNotExist")];
    expect(await Promise.all(all)).toEqual(["a", "bc", "ab", "c"]);
  });

  it("lays its own template over the main one, except where that is empty", async () => {
    const template = { metadata: {}, spec: { project: "", destination: { namespace: "{{id}}" } } };
    const { applications } = await fromSet(
      [{ list: { elements: [{ id: "a" }], template } }, list({ id: "b" })],
      "{{id}}",
    );
    expect(applications.map(({ spec }) => `${spec.project} ${spec.destination.namespace}`)).toEqual([
      "default a",
      "default shop",
    ]);
  });
});

describe("the git generator", () => {
  const tree = { "envs/Dev_1/a.txt": "", "envs/old/a.txt": "", "envs/.hidden/a.txt": "", "envs/live/eu/a.txt": "" };

  it("gives each folder that is neither excluded nor hidden", async () => {
    const generator = git({ directories: paths("!envs/old", "envs/*"), values: { top: "{{path[0]}}" } });
    const set = applicationSet([generator], "{{path.basenameNormalized}}", "{{path}} {{values.top}}");
    const { shown } = await generatedFrom({ ...tree, "set.yaml": set });
    expect(shown).toEqual({ "dev-1": "envs/Dev_1 envs", live: "envs/live envs" });
  });

  it("flattens a file's values as Go prints them, and takes a list for several sets", async () => {
    const generator = git({ files: paths("envs/*.yaml", "!envs/old"), pathParamPrefix: "from" });
    const { shown, results } = await generatedFrom({
      "envs/a.yaml": "id: a\ndb: {ports: [80, 123456789012], tls: yes}\n",
      "envs/deep/b.yaml": "- id: b\n- id: c\n",
      "envs/old/d.yaml": "id: d\n",
      "set.yaml": applicationSet([generator], "{{id}}", "{{from.path.filename}} {{db.ports.1}} {{db.tls}}"),
    });
    const unfilled = "b.yaml {{db.ports.1}} {{db.tls}}";
    expect(shown).toEqual({ a: "a.yaml 1.23456789012e+11 true", b: unfilled, c: unfilled });
    expect(results.errors).toEqual([]);
  });

  it("takes no file of parameters for a manifest, and hides no manifest that it reads", async () => {
    const { results, shown, findingsOf } = await generatedFrom({
      "envs/a/config.yaml": "kind: web\nmetadata: {name: a}\nspec: {}\n",
      "envs/b/config.yaml": configMap("Not_A_Name", {}),
      "set.yaml": applicationSet([git({ files: paths("envs/*/config.yaml") })], "{{path.basename}}"),
    });
    expect([Object.keys(shown), results.errors]).toEqual([["a", "b"], []]);
    expect(results.findings.map(({ object }) => object.name)).toContain("Not_A_Name");
    expect(findingsOf("argo-path-missing")).toEqual([]);
  });

  it("follows Argo CD's settings for globbing and hidden folders", async () => {
    const keys = ["applicationsetcontroller.enable.new.git.file.globbing", "reposerver.include.hidden.directories"];
    const { shown } = await generatedFrom({
      ...tree,
      "cm.yaml": configMap("argocd/argocd-cmd-params-cm", Object.fromEntries(keys.map((key) => [key, "true"]))),
      "set.yaml": applicationSet(
        [git({ files: paths("envs/*/a.txt", "!envs/.*/*") }), git({ directories: paths("envs/.*") })],
        "{{path.basenameNormalized}}",
      ),
    });
    expect(Object.keys(shown)).toEqual(["dev-1", "old", "hidden"]);
  });

  it("points at a broken file, and renders the others", async () => {
    const { shown, unrendered } = await generatedFrom({
      "envs/a.json": '{"id": "a"}',
      "envs/b.yaml": "id: b\nports: [80\n\tx: y",
      "envs/c.yaml": "text",
      "set.yaml": applicationSet([git({ files: paths("envs/*") })], "{{id}}"),
    });
    expect(Object.keys(shown)).toEqual(["a"]);
    expect(unrendered).toEqual([
      expect.stringMatching(/^envs\/b.yaml: .*a generator's file cannot be read/),
      expect.stringMatching(/^envs\/c.yaml: text .*neither a map nor a list/),
    ]);
  });

  it("says so if it matches nothing", async () => {
    const { results } = await fromSet([git({ directories: paths("evns/*") })], "{{path}}");
    expect(results.skipped.map(({ reason }) => reason)).toContain("the generator matches no folder");
  });
});

describeUnless([missingPrograms("git")], "a git generator's patterns", () => {
  it("match what git ls-files lists", () => {
    const names = ["a.json", "p/a.json", "p/q/a.json", "p/q/b.yaml", "p/.h/a.json", "p/(x)/a.json", "p/{a,b}.json"];
    const ignored = { ".gitignore": "build/\n", "p/build/a.json": "", "p/q/.gitignore": "*.tmp\n", "p/q/c.tmp": "" };
    const root = realpathSync(folderWith({ ...Object.fromEntries(names.map((name) => [name, ""])), ...ignored }));
    mkdirSync(join(root, "p/empty"));
    const run = (...args: string[]) => execFileSync("git", ["-C", root, ...args], { encoding: "utf8" });
    run("init", "--quiet");
    run("add", ".");
    const found = new GitPaths({ files: new Artifact(new Disk(), root), foreign: [], isAsked: false });
    const patterns = ["*.json", "**/a.json", "p/**/a.json", "p/*", "p", "p/q/", "./p/q/?.*", "p/[!q]*/a.json", "."];
    for (const pattern of [...patterns, "p/(x)/*", "p/{a,b}*", "p/*/[a-b].yaml", "p/a", "*/q", "P/*"]) {
      const listed = run("ls-files", "-z", "--", pattern).split("\0").slice(0, -1);
      expect([pattern, found.filesLike(pattern, false).sort()]).toEqual([pattern, listed.sort()]);
    }
    symlinkSync("q", join(root, "p/link"));
    expect(found.folders("p/*", false)).toEqual(["p/(x)", "p/q"]);
  });
});

describe("the clusters generator", () => {
  const live = { clusters: { selector: { matchLabels: { tier: "live" } } } };
  const setOf = (generator: object) => applicationSet([generator], "{{name}}", "{{server}} {{metadata.labels.tier}}");
  const UNTOLD = /^set.yaml: - clusters:.* \| the input does not tell which clusters Argo CD has/;
  const external = (tier: string) =>
    manifest("external-secrets.io/v1", "ExternalSecret", "argocd/far", {
      spec: { target: { template: { metadata: { labels: { "argocd.argoproj.io/secret-type": "cluster", tier } } } } },
    });

  it("takes the input's Secrets and the setting, and without a selector Argo CD's own cluster", async () => {
    const files = {
      "secrets.yaml": clusterSecret("eu", { tier: "live" }) + clusterSecret("lab", { tier: "test" }),
      "wardpack.yaml": "clusters: [{name: us, server: u, labels: {tier: live}}, {name: eu, server: stale}]",
    };
    const { shown, unrendered } = await generatedFrom({ ...files, "set.yaml": setOf(live) });
    expect([shown, unrendered]).toEqual([{ eu: "https://eu.example live", us: "u live" }, []]);
    const all = await generatedFrom({ ...files, "set.yaml": setOf({ clusters: {} }) });
    expect(Object.keys(all.shown)).toEqual(["eu", "lab", "us", "in-cluster"]);
  });

  it("is never an empty pass where no cluster is known", async () => {
    expect((await generatedFrom({ "set.yaml": setOf(live) })).unrendered).toEqual([expect.stringMatching(UNTOLD)]);
    const { shown, results } = await generatedFrom({ "set.yaml": setOf({ clusters: {} }) });
    expect(Object.keys(shown)).toEqual(["in-cluster"]);
    expect(results.unrendered).toMatchObject([{ isPartial: true, remedy: expect.stringContaining('"clusters"') }]);
    const told = await generatedFrom({ "set.yaml": setOf({ clusters: {} }), "wardpack.yaml": "clusters: []" });
    expect(told.unrendered).toEqual([]);
  });

  it.each([
    ["an ExternalSecret that matches", external("live"), 1],
    ["an ExternalSecret with a templated label", external("{{ .tier }}"), 1],
    ["an ExternalSecret that cannot match", external("test"), 0],
    ["an encrypted Secret", clusterSecret("far", { tier: "live" }, { server: "ENC[AES256_GCM,data:AA==]" }), 1],
    ["a Secret with only its credentials encrypted", clusterSecret("far", {}, { config: "ENC[AES256_GCM,data:A]" }), 0],
    [
      "a SealedSecret",
      manifest("bitnami.com/v1alpha1", "SealedSecret", "argocd/far", {
        spec: { template: { metadata: { labels: { "argocd.argoproj.io/secret-type": "cluster", tier: "live" } } } },
      }),
      1,
    ],
  ])("beside %s renders the known clusters", async (_, other, omissions) => {
    const secrets = clusterSecret("eu", { tier: "live" }) + other;
    const { shown, unrendered } = await generatedFrom({ "secrets.yaml": secrets, "set.yaml": setOf(live) });
    expect(Object.keys(shown)).toEqual(["eu"]);
    expect(unrendered).toEqual(Array(omissions).fill(expect.stringMatching(UNTOLD)));
  });

  it("takes no cluster of the setting for one that Argo CD lacks", async () => {
    const set = applicationSet([live], "{{name}}", "", {}, { destination: { name: "{{name}}" } });
    const settings = "complete: true\nclusters: [{name: us, server: u, labels: {tier: live}}]";
    const { shown, findingsOf } = await generatedFrom({ "set.yaml": set, "wardpack.yaml": settings });
    expect([Object.keys(shown), findingsOf("argo-cluster-unknown")]).toEqual([["us"], []]);
  });
});

describe("matrix and merge", () => {
  const matrix = (...generators: object[]) => ({ matrix: { generators } });
  const merge = (...generators: object[]) => ({ merge: { mergeKeys: ["id"], generators } });
  const pulls = { pullRequest: { github: { owner: "team", repo: "shop" } } };

  it("fill in the second generator with each set of the first, and nest", async () => {
    const inner = merge(
      list({ id: "a", size: "s" }, { id: "b", size: "s" }),
      list({ id: "b", size: "l" }, { id: "x" }),
    );
    const { shown } = await generatedFrom({
      "a/1/f": "",
      "a/2/f": "",
      "b/3/f": "",
      "set.yaml": applicationSet(
        [matrix(inner, git({ directories: paths("{{id}}/*") }))],
        "{{id}}{{path.basename}}",
        "{{size}}",
      ),
    });
    expect(shown).toEqual({ a1: "s", a2: "s", b3: "l" });
  });

  it("render the generators beside a live one, but no merge that it might override", async () => {
    const { shown, results } = await fromSet([pulls, list({ id: "a" }), merge(list({ id: "b" }), pulls)], "{{id}}");
    expect(Object.keys(shown)).toEqual(["a"]);
    expect(results.unrendered).toMatchObject(Array(2).fill({ isPartial: true, detail: "pullRequest" }));
    expect(results.unrendered.some(({ isFault }) => isFault)).toBe(false);
  });

  const [a, many] = [
    list({ id: "a" }),
    (key: string) => list(...Array.from(Array(101).keys(), (n) => ({ [key]: `${n}` }))),
  ];
  it.each([
    [matrix(a), "- matrix:", "exactly two generators"],
    [matrix(a, list({ id: "b" })), "- list:", 'both generators give "id"'],
    [matrix(a, matrix(a, matrix(a, a))), "- matrix:", "nest only one level deep"],
    [matrix(many("id"), many("other")), "- matrix:", "the limit of 10,000"],
    [merge(a, list({ id: "a" }, { id: "a" })), "- list:", "element 1 and element 2 have the same mergeKeys"],
    [{ merge: { generators: [a, a] } }, "- merge:", "needs mergeKeys"],
    [list({ id: "a", port: 80 }), "port: 80", "something else than text"],
    [list({ id: "a" }, { id: "a", twin: "" }), "- id: a", "two of its Applications have one name"],
    [{ cluster: {} }, "- cluster: {}", 'no generator "cluster"'],
    [{ clusters: null }, "- clusters: null", "must be a map"],
    [git({}), "- git:", "needs directories or files"],
    [
      { ...a, selector: { matchExpressions: [{ key: "id", operator: "Is" }] } },
      "operator: Is",
      "a selector's operator",
    ],
  ])("fail where Argo CD does: %#", async (generator, line, reason) => {
    const { unrendered, results } = await fromSet([generator], "{{id}}");
    expect(unrendered).toEqual([expect.stringContaining(`set.yaml: ${line} | `)]);
    expect(unrendered[0]).toContain(reason);
    expect(results.unrendered[0]?.isFault).toBe(true);
  });
});
