import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parseAllDocuments } from "yaml";
import { folderWith, wardpack } from "../../support/cli.ts";
import {
  claim,
  configMap,
  fluxKustomization,
  helmRelease,
  listing,
  manifest,
  renderedFrom,
  verdictOn,
} from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { deployment, PRIVILEGED } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const COMPONENT = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n";
const privileging = {
  target: { kind: "Deployment" },
  patch: "- op: add\n  path: /spec/template/spec/containers/0/securityContext\n  value:\n    privileged: true\n",
};

describeUnless([missingPrograms("kustomize", "flux")], "a Flux Kustomization, against flux build", () => {
  const own = `${listing("web.yaml")}namespace: old\nnamePrefix: old-\nimages: [{name: redis, newTag: "7"}]\n`;
  const cases = {
    "a generated kustomization": [
      {},
      {
        "app/web.yaml": deployment("web"),
        "app/.hidden/a.yml": configMap("a", { a: "1" }),
        "app/b.json": JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "json" } }),
        "app/sub/kustomization.yaml": `${listing("c.yaml")}nameSuffix: -x\n`,
        "app/sub/c.yaml": configMap("c", { c: "1" }),
        "app/sub/unlisted.yaml": configMap("unlisted", {}),
        "app/empty.yaml": "# nothing\n",
        "app/.sourceignore": "values.yaml\n",
        "app/values.yaml": "replicas: 3\n",
      },
    ],
    "edits that replace and append": [
      {
        ...{ targetNamespace: "shop", namePrefix: "new-", nameSuffix: "-1", components: ["../extra", "../absent"] },
        ...{
          ignoreMissingComponents: true,
          patches: [privileging],
          images: [{ name: "nginx", newName: "mirror/nginx" }],
        },
      },
      {
        "app/kustomization.yaml": own,
        "app/web.yaml": deployment("web"),
        "extra/kustomization.yaml": `${COMPONENT}configMapGenerator: [{name: extra, literals: [a=b]}]\n`,
      },
    ],
    "a kustomization without resources": [
      {},
      { "app/kustomization.yaml": "configMapGenerator: [{name: a, literals: [a=b]}]\n" },
    ],
    "variables, whose quotes are gone by then": [
      { postBuild: { substitute: { N: "3", T: "yes", KEY: "k", LINES: "a\nb" } } },
      {
        "app/a.yaml": manifest("example.com/v1", "Widget", "a", {
          spec: { n: "${N}", t: "${T}", "${KEY}": "$${N} $N ${U:=d} ${LINES^^}", text: "x\n${N}\n" },
        }),
        "app/b.yaml": manifest("v1", "ConfigMap", "b", {
          metadata: { annotations: { "kustomize.toolkit.fluxcd.io/substitute": "disabled" } },
          data: { n: "${N}" },
        }),
      },
    ],
    "no variables, and so not even defaults": [{ postBuild: {} }, { "app/a.yaml": configMap("a", { a: "${U:=d}" }) }],
  };

  it.each(Object.entries(cases))("gives the same objects for %s", (_, [spec, files]) => {
    const cwd = folderWith({ ...files, "ks.yaml": fluxKustomization("app", "./app", spec) });
    const { "Kustomization flux-system/app": _itself, ...ours } = renderedFrom(cwd);
    const args = ["build", "kustomization", "app", "--path=app", "--kustomization-file=ks.yaml", "--dry-run"];
    const printed = execFileSync("flux", args, { cwd, encoding: "utf8" });
    const theirs = parseAllDocuments(printed, { version: "1.1" }).flatMap((document) => document.toJS() ?? []);
    expect(Object.values(ours)).toHaveLength(theirs.length);
    expect(Object.values(ours)).toEqual(expect.arrayContaining(theirs));
  });
});

describeUnless([missingPrograms("kustomize")], "a Flux Kustomization", () => {
  it("points at its patch, its component and its image", () => {
    const { findings, report } = verdictOn({
      "ks.yaml": fluxKustomization("app", "./app", {
        ...{ targetNamespace: "shop", patches: [privileging], components: ["../pid"] },
        images: [{ name: "nginx", newTag: "latest" }],
      }),
      "app/web.yaml": deployment("web"),
      "pid/kustomization.yaml": `${COMPONENT}patches:\n- target: {kind: Deployment}\n  patch: |\n    - {op: add, path: /spec/template/spec/hostPID, value: true}\n`,
    });
    expect(findings).toEqual([
      "privileged-container ks.yaml: privileged: true",
      "image-tag-latest ks.yaml: newTag: latest",
      "host-pid pid/kustomization.yaml: - {op: add, path: /spec/template/spec/hostPID, value: true}",
    ]);
    expect(report.findings[0].object.namespace).toBe("shop");
  });

  it("follows a child as its parent renders it, and points into a patch of a patch", () => {
    const patch = fluxKustomization("any", "./app", { patches: [privileging] });
    const { findings, status } = verdictOn({
      "cluster/root.yaml": fluxKustomization("root", "./teams", {
        patches: [{ target: { kind: "Kustomization" }, patch }],
      }),
      "teams/team.yaml": fluxKustomization("team", "./not-this"),
      "app/web.yaml": deployment("web"),
    });
    expect([status, findings]).toEqual([1, ["privileged-container cluster/root.yaml: privileged: true"]]);
  });

  it("merges an image into the kustomization's own entry", () => {
    const objects = renderedFrom({
      "ks.yaml": fluxKustomization("app", "./app", { images: [{ name: "nginx", newTag: "2" }] }),
      "app/kustomization.yaml": `${listing("web.yaml")}images: [{name: nginx, newName: mirror, digest: "sha256:0"}]\n`,
      "app/web.yaml": deployment("web"),
    });
    expect(objects["Deployment web"].spec.template.spec.containers[0].image).toBe("mirror:2");
  });

  it("puts commonMetadata on the top level only, without its own variables", () => {
    const spec = {
      commonMetadata: { labels: { team: "a" }, annotations: { note: "${N}" } },
      postBuild: { substitute: { N: "1" } },
    };
    const web = renderedFrom({ "ks.yaml": fluxKustomization("app", "./app", spec), "app/web.yaml": deployment("web") })[
      "Deployment web"
    ];
    expect([web.metadata.labels.team, web.metadata.annotations.note]).toEqual(["a", "${N}"]);
    expect(web.spec.template.metadata.labels).toEqual({ app: "web" });
  });

  it("judges the rest beside a wrong component, a stray file and a file that does not parse", () => {
    const { findings, unrendered, status } = verdictOn({
      "ks.yaml": fluxKustomization("app", "./app", { components: ["../absent"] }),
      "app/web.yaml": deployment("web", PRIVILEGED),
      "app/values.yaml": "replicas: 3\n",
      "app/sub/kustomization.yaml": listing("broken.yaml"),
      "app/sub/broken.yaml": "kind: [\n",
    });
    expect([status, findings]).toEqual([2, ["privileged-container app/web.yaml: privileged: true"]]);
    expect(unrendered.map((each) => each.split(":")[0]).sort()).toEqual([
      "app/sub/broken.yaml",
      "app/values.yaml",
      "ks.yaml",
    ]);
  });

  it("reports a wrong path and a wrong component at their lines", () => {
    const { unrendered, status } = verdictOn({
      "ks.yaml": fluxKustomization("app", "./ap", { components: ["../absent"] }) + fluxKustomization("other", "./app"),
      "app/web.yaml": deployment("web"),
    });
    expect([status, unrendered.sort()]).toEqual([2, ["ks.yaml: - ../absent", "ks.yaml: path: ./ap"]]);
  });

  const stranded = {
    "apps/web/release.yaml": helmRelease("web", {}, { chart: "${CHART}" }),
    "apps/web/cache.yaml": helmRelease("cache", {}, { sourceRef: { kind: "HelmRepository", name: "charts" } }),
  };
  const wrongPath = (path: string) => ({ "clusters/prod/web.yaml": fluxKustomization("web", path), ...stranded });

  it.each(["./apps/wbe", "./deploy/kubernetes/web"])(
    "reports the wrong path %s, and not the releases that it strands",
    (path) => {
      const { unrendered, status } = verdictOn(wrongPath(path));
      expect([status, unrendered]).toEqual([2, [`clusters/prod/web.yaml: path: ${path}`]]);
    },
  );

  it("still reports a release in another folder than the one that a wrong path resembles", () => {
    const { unrendered } = verdictOn({ ...wrongPath("./apps/wbe"), "tools/a.yaml": stranded["apps/web/cache.yaml"] });
    expect(unrendered.sort()).toEqual(["clusters/prod/web.yaml: path: ./apps/wbe", "tools/a.yaml: name: charts"]);
  });

  it("hides nothing for a wrong path that resembles no folder", () => {
    expect(verdictOn(wrongPath("./somewhere/else/entirely")).unrendered).toHaveLength(3);
  });

  it("reports the stranded releases where the wrong path does not fail the run", () => {
    const accepting = { "wardpack.yaml": "unrendered: [{kinds: [Kustomization], names: [web], reason: later}]\n" };
    const runs = [
      verdictOn({ ...wrongPath("./apps/wbe"), ...accepting }),
      verdictOn({ ...wrongPath("./apps/wbe"), ".git/HEAD": "" }, ["apps"]),
    ];
    for (const { status, unrendered } of runs)
      expect([status, unrendered.filter((each) => each.startsWith("apps/web/")).length]).toEqual([2, 2]);
  });

  it("takes back what .sourceignore leaves out with its folder, and misses what stays out", () => {
    const { findings, reasons } = verdictOn({
      ".sourceignore": "/*\n!/deploy/app/\n",
      "ks.yaml": fluxKustomization("app", "./deploy/app") + fluxKustomization("other", "./deploy/other"),
      "deploy/app/kustomization.yaml": listing("web.yaml", "../../shared.yaml"),
      "deploy/app/web.yaml": deployment("web", PRIVILEGED),
      "deploy/other/a.yaml": configMap("a", {}),
      "shared.yaml": configMap("shared", {}),
    });
    expect(findings).toEqual(["privileged-container deploy/app/web.yaml: privileged: true"]);
    expect(reasons.match(/left out by \.sourceignore/g)).toHaveLength(2);
  });

  it("reads nothing through a link or outside its source", () => {
    const outside = folderWith({ "secret.txt": "hunter2-hunter2" });
    const cwd = folderWith({
      "ks.yaml": fluxKustomization("a", "./a") + fluxKustomization("b", "./b"),
      "a/kustomization.yaml": "configMapGenerator: [{name: a, files: [link.txt]}]\n",
      "b/kustomization.yaml": `configMapGenerator: [{name: b, files: ["${outside}/secret.txt"]}]\n`,
    });
    symlinkSync(join(outside, "secret.txt"), join(cwd, "a/link.txt"));
    const { stdout, stderr, status } = wardpack(["render"], { cwd });
    expect([status, stdout.includes("hunter2")]).toEqual([2, false]);
    expect(stderr).toMatch(/outside the source/);
    expect(stderr).toMatch(/symbolic link/);
  });

  it("writes nothing into the folder, and fixes a deployed file", () => {
    const cwd = folderWith({
      "ks.yaml": fluxKustomization("app", "./app", { targetNamespace: "shop" }),
      "app/web.yaml": deployment("web", PRIVILEGED),
    });
    wardpack(["check", "--select", "privileged-container", "--fix", "--unsafe-fixes"], { cwd });
    expect(readFileSync(join(cwd, "app/web.yaml"), "utf8")).not.toContain("privileged: true");
    expect(execFileSync("ls", ["-A", "app"], { cwd, encoding: "utf8" })).toBe("web.yaml\n");
  });

  it("follows no child that it is told to leave alone", () => {
    const child = fluxKustomization("child", "./absent").replace(
      "spec:",
      "  annotations: {kustomize.toolkit.fluxcd.io/ssa: Ignore}\nspec:",
    );
    expect(verdictOn({ "ks.yaml": fluxKustomization("app", "./app"), "app/child.yaml": child }).status).toBe(0);
  });

  it("judges only what is written under --no-render", () => {
    const files = { "ks.yaml": fluxKustomization("app", "./absent"), "app/data.yaml": claim("data", "1Gi") };
    expect([verdictOn(files).status, verdictOn(files, ["--no-render"]).status]).toEqual([2, 0]);
  });

  it("ends where Kustomizations deploy themselves under ever new names", () => {
    const { reasons } = verdictOn({
      "app/ks.yaml": fluxKustomization("app", "./app", {
        nameSuffix: "-${N}",
        postBuild: { substitute: { N: "${N:=a}a" } },
      }),
    });
    expect(reasons).toContain("past the limit of 16 levels");
  });
});

describeUnless([missingPrograms("kustomize")], "a Flux Kustomization whose build fails", () => {
  it("is built without the patch that does not apply, which is reported", () => {
    const patches = [privileging, { target: { kind: "Deployment" }, patch: "- {op: remove, path: /spec/absent}" }];
    expect(
      verdictOn({ "ks.yaml": fluxKustomization("app", "./app", { patches }), "app/web.yaml": deployment("web") }),
    ).toMatchObject({
      findings: ["privileged-container ks.yaml: privileged: true"],
      unrendered: ['ks.yaml: patch: "- {op: remove, path: /spec/absent}"'],
    });
  });

  it("is one error otherwise, and its files are judged as they are written, but for their variables", () => {
    const { findings, report } = verdictOn({
      "ks.yaml": fluxKustomization("root", "./apps"),
      "apps/web.yaml": deployment("web", PRIVILEGED) + claim("own", "${SIZE}"),
      "apps/twice.yaml": fluxKustomization("data", "./data") + configMap("a", {}).repeat(2),
      "data/data.yaml": claim("data", "${SIZE}"),
    });
    const judged = findings.filter((finding) => !finding.includes("twice.yaml"));
    expect([judged, report.errors.length]).toEqual([["privileged-container apps/web.yaml: privileged: true"], 1]);
  });
});
