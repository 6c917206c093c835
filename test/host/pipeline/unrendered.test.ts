import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import type { Renderer } from "../../../host/render/plan.ts";
import { RENDERERS } from "../../../host/renderers/index.ts";
import { Disk } from "../../../host/system/disk.ts";
import { folderWith } from "../../support/cli.ts";
import { privilegedPod } from "../../support/objects.ts";
import { pipelineOver } from "../../support/pipeline.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

const REMOTE = { cause: "the chart is remote", remedy: "add --allow-remote" };
const BROKEN = { cause: "helm failed", detail: "no image", remedy: "mend the values", isFault: true };
const COMMENT = "# wardpack-ignore: privileged-container -- it drives a device\n";
const SOUND = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: other}\n";

function release(name: string, spec = {}, annotations?: object) {
  const metadata = { name, namespace: "shop", annotations };
  return stringify({ apiVersion: "helm.toolkit.fluxcd.io/v2", kind: "HelmRelease", metadata, spec });
}

/** Each release gives a privileged pod in each cluster, or else the omission that `omissions` has for its name. */
function releases(root: string, omissions: Record<string, object>, clusters: number[], findingsIn?: string): Renderer {
  return {
    async discover({ files }, plan, { workspace, configs, options }) {
      for (const { path: file, realPath } of options.renders ? files : []) {
        const text = String(workspace.read(file));
        if (!text.includes("kind: HelmRelease")) continue;
        const { apiVersion, kind, metadata } = parse(text);
        const { name, namespace } = metadata;
        const omission = omissions[name];
        plan.withheld.set(realPath, "a release");
        for (const id of clusters) {
          const inputOf = (bytes: string, by: object, place: object) => ({
            file,
            read: () => Buffer.from(bytes),
            isExpected: true,
            rendered: { by, identity: bytes, origin: { trace: () => ({ file, line: 2, ...place }) } },
            delivery: { cluster: { id, rivals: [] } },
          });
          // Only the first cluster has the annotations.
          const own = inputOf(id === 0 ? text : release(name), { tool: "kustomize", path: root }, {});
          const chart = inputOf(
            stringify(privilegedPod({ name })),
            { tool: "helm", path: "chart", deployer: `HelmRelease shop/${name}` },
            { file: findingsIn ? join(root, findingsIn) : file, template: { file: join(root, "pod.tpl"), line: 2 } },
          );
          const unrendered = omission && [
            { ...omission, object: { apiVersion, kind, name, namespace }, file, line: 2 },
          ];
          const output = { set: omission ? [own] : [own, chart], unrendered, errors: [], used: [realPath] };
          plan.deployments.total++;
          if (!omission) plan.deployments.rendered++;
          plan.jobs.push({
            key: `${id} ${file}`,
            label: name,
            config: await configs.ofPath(file),
            run: async () => output,
          });
        }
      }
    },
  };
}

function checkIn(
  root: string,
  omissions = {},
  { clusters = [0], findingsIn = undefined, path = ".", ...options } = {},
) {
  const renderers = [releases(root, omissions, clusters, findingsIn)];
  const pipeline = pipelineOver(new Disk(), { select: ["privileged-container"], ...options }, { renderers });
  return pipeline.check({ paths: [join(root, path)] });
}

const accepting = (...entries: object[]) =>
  stringify({ unrendered: entries.map((each) => ({ ...each, reason: "r" })) });
const noticesIn = (root: string, { notices }) =>
  notices.map(({ file, kind }) => `${relative(root, file)} ${kind}`).sort();
const NO_RENDER = { render: { renders: false } };

describe("what is unrendered", () => {
  it("is an error at its line, once for all clusters", async () => {
    const root = folderWith({ "web.yaml": release("web") });
    const { errors, unrendered, deployments } = await checkIn(root, { web: REMOTE }, { clusters: [0, 1] });
    const message = "HelmRelease shop/web was not rendered, since the chart is remote; add --allow-remote";
    expect(errors).toMatchObject([{ file: join(root, "web.yaml"), line: 2, message }]);
    expect([unrendered.length, deployments]).toEqual([1, { total: 2, rendered: 0 }]);
  });

  it.each([
    [{ kinds: ["HelmRelease"] }, true, false],
    [{ kinds: ["helm.*/Helm*"], namespaces: ["sh?p"] }, true, false],
    [{ kinds: ["HelmRelease"], namespaces: ["shops"] }, false, false],
    [{ kinds: ["Kustomization"], names: ["web"] }, false, false],
    [{ names: ["api", "w*b"] }, true, true],
    [{ names: ["w.b"] }, false, false],
    [{ paths: ["apps/"] }, true, true],
    [{ paths: ["apps/*", "!apps/web.yaml"] }, false, false],
  ])("under %j is accepted: %s, and as a fault: %s", async (entry, ...expected) => {
    const root = folderWith({ "apps/web.yaml": release("web"), "wardpack.yaml": accepting(entry) });
    for (const [index, omission] of [REMOTE, BROKEN].entries()) {
      const { errors, unrendered } = await checkIn(root, { web: omission });
      expect([errors.length, unrendered[0].acceptedFor]).toEqual(expected[index] ? [0, "r"] : [1, undefined]);
    }
  });

  it("is not also said to hold no object", async () => {
    const root = folderWith({ "Chart.yaml": "", "wardpack.yaml": accepting({ kinds: ["Chart"] }) });
    const unrendered = [{ ...REMOTE, object: { apiVersion: "", kind: "Chart", name: "a" }, file: "Chart.yaml" }];
    const discover = async ({ files }, plan, { configs }) => {
      for (const { realPath } of files) plan.withheld.set(realPath, "a chart");
      const run = async () => ({ set: [], errors: [], used: [], unrendered });
      plan.jobs.push({ key: "a", label: "a", config: await configs.inFolder(root), run });
    };
    const results = await pipelineOver(new Disk(), {}, { renderers: [{ discover }] }).check({ paths: [root] });
    expect([results.objects, results.errors]).toEqual([0, []]);
  });

  it("makes a notice of an entry that accepts nothing, if the run saw all", async () => {
    const settings = accepting({ names: ["web"] }, { names: ["gone"] });
    const root = folderWith({ "apps/web.yaml": release("web"), "wardpack.yaml": settings });
    expect((await checkIn(root, { web: REMOTE })).notices).toMatchObject([{ kind: "unused-ignore", line: 5 }]);
    expect((await checkIn(root, { web: REMOTE }, { path: "apps" })).notices).toEqual([]);
    expect((await checkIn(root, {}, NO_RENDER)).notices).toEqual([]);
  });
});

describe.each([
  ["accepted", { unrendered: [{ names: ["web"], reason: "r" }] }],
  ["not accepted", {}],
])("a release that is unrendered and %s", (_, settings) => {
  it("keeps its ignores, while those of other files are found unused", async () => {
    const ignores = [["web.yaml"], ["other.yaml"]].map((paths) => ({ paths, reason: "r" }));
    const root = folderWith({
      "web.yaml": COMMENT + release("web", {}, { "wardpack/ignore": "privileged-container -- r" }),
      "other.yaml": COMMENT + SOUND,
      "wardpack.yaml": stringify({
        ...settings,
        ignores: ignores.map((each) => ({ ...each, rules: ["privileged-container"] })),
      }),
    });
    const results = await checkIn(root, { web: REMOTE });
    expect(noticesIn(root, results)).toEqual(["other.yaml unused-ignore", "wardpack.yaml unused-ignore"]);
    expect(noticesIn(root, await checkIn(root, {}, NO_RENDER))).toEqual([]);
  });

  it.each([
    ["web.yaml", {}],
    ["values.yaml", { "values.yaml": "a: 1\nprivileged: true\n" }],
    ["map.yaml", { "map.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web-values}\n" }],
  ])("keeps the baseline's entry in %s, while another is pruned", async (findingsIn, files) => {
    const web = release("web", { valuesFrom: [{ kind: "ConfigMap", name: "web-values" }] });
    const all = { ...files, "web.yaml": web, "wardpack.yaml": stringify(settings) };
    const baseline = (root: string, action: string) => ({
      findingsIn,
      baseline: { action, file: join(root, "known") },
    });
    const before = folderWith({ ...all, "other.yaml": stringify(privilegedPod({ name: "other" })) });
    const [{ text }] = (await checkIn(before, {}, baseline(before, "write"))).baselines;
    const root = folderWith({ ...all, "other.yaml": SOUND, known: text });
    const { notices } = await checkIn(root, { web: REMOTE }, baseline(root, "read"));
    expect(notices.map(({ message }) => message)).toEqual([expect.stringContaining("of other.yaml")]);
    for (const action of ["prune", "write"]) {
      const [pruned] = (await checkIn(root, { web: REMOTE }, baseline(root, action))).baselines;
      expect([pruned.text.includes(findingsIn), pruned.text.includes("other.yaml")]).toEqual([true, false]);
    }
  });
});

describe("a finding of a release's chart", () => {
  const hidingOf = ({ hidden }) => hidden.map(({ hiding }) => `${hiding.by} ${hiding.isDenied}`);

  it.each([
    ["a comment in the template", { "pod.tpl": `${COMMENT}privileged: true\n` }, {}, "comment true"],
    ["an annotation on the release", {}, { "wardpack/ignore": "pod-security -- r" }, "annotation true"],
    ["an annotation for its container", {}, { "ignore.wardpack/app": "privileged-container -- r" }, "annotation true"],
  ])("is hidden by %s, which is then used, and is still denied", async (_, files, annotations, hiding) => {
    const results = await checkIn(folderWith({ ...files, "web.yaml": release("web", {}, annotations) }));
    expect([results.findings, hidingOf(results), results.notices]).toEqual([[], [hiding], []]);
  });

  it.each([
    ["a comment at another line", { "pod.tpl": `a: 1\nb: 2\n${COMMENT}c: 3\n` }, {}],
    ["an annotation for another container", {}, { "ignore.wardpack/proxy": "privileged-container -- r" }],
    ["an annotation for another rule", {}, { "wardpack/ignore": "host-pid -- r" }],
  ])("is not hidden by %s", async (_, files, annotations) => {
    const results = await checkIn(folderWith({ ...files, "web.yaml": release("web", {}, annotations) }));
    expect([results.findings.length, results.hidden]).toEqual([1, []]);
  });

  it("is hidden for no other release or cluster, nor under --admission", async () => {
    const annotated = release("web", {}, { "wardpack/ignore": "privileged-container -- r" });
    const root = folderWith({ "web.yaml": annotated, "api.yaml": release("api") });
    const shown = async (options) => (await checkIn(root, {}, options)).findings.map(({ object }) => object.name);
    expect(await shown({})).toEqual(["api"]);
    expect(await shown({ clusters: [0, 1] })).toEqual(["api", "web"]);
    expect(await shown({ admission: true })).toEqual(["api", "web"]);
  });
});

describeUnless([missingPrograms("helm", "kustomize")], "with the real renderers", () => {
  const check = (root: string, options = {}, target = {}) =>
    pipelineOver(new Disk(), { select: ["privileged-container"], ...options }, { renderers: RENDERERS }).check({
      paths: [root],
      ...target,
    });

  it("a release's annotation holds when only its chart is asked about", async () => {
    const chart = {
      spec: { chart: "./chart", sourceRef: { kind: "GitRepository", name: "flux-system", namespace: "flux-system" } },
    };
    const root = folderWith({
      "apps/web.yaml": release("web", { chart }, { "wardpack/ignore": "privileged-container -- r" }),
      "chart/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}",
      "chart/templates/pod.yaml": stringify(privilegedPod()),
    });
    for (const target of [{}, { within: root, paths: [join(root, "chart/templates/pod.yaml")] }]) {
      const { findings, hidden, notices, errors } = await check(root, {}, target);
      expect([findings, hidden.length, notices, errors]).toEqual([[], 1, [], []]);
    }
  });

  it("a base keeps the entries that only a broken overlay gives", async () => {
    const patch = { target: { kind: "Pod" }, patch: "- {op: remove, path: /spec/containers/0/securityContext}" };
    const files = {
      "base/kustomization.yaml": "resources: [pod.yaml]",
      "base/pod.yaml": stringify(privilegedPod()),
      "safe/kustomization.yaml": stringify({ resources: ["../base"], patches: [patch] }),
    };
    const baseline = (root: string, action: string) => ({ baseline: { action, file: join(root, "known") } });
    const before = folderWith({ ...files, "prod/kustomization.yaml": "resources: [../base]" });
    const [{ text }] = (await check(before, baseline(before, "write"))).baselines;
    expect(text).toContain("base/pod.yaml");
    const root = folderWith({ ...files, known: text, "prod/kustomization.yaml": "resources: [../base]\nreplicas: 3" });
    const { errors, notices } = await check(root, baseline(root, "read"));
    expect([errors.map(({ message }) => message), notices]).toEqual([[expect.stringContaining("prod")], []]);
  });
});
