/** How Helm and Kustomize are started. */

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { parseAllDocuments, stringify } from "yaml";
import { folderWith, wardpack } from "../../support/cli.ts";
import { fluxKustomization, helmRelease, listing, manifest, verdictOn, WEB_CHART } from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { deployment, noting } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

describeUnless([missingPrograms("sh", "helm", "kustomize")], "a program", () => {
  it("collects garbage less often, unless the user has set otherwise", () => {
    const files = { "kustomization.yaml": listing("web.yaml"), "web.yaml": deployment("web") };
    const settingsWith = (given: object) => {
      const { env, notes } = noting("kustomize", 'echo "$GOGC $GOMEMLIMIT"');
      verdictOn(files, ["--no-cache"], { ...env, GOGC: undefined, GOMEMLIMIT: undefined, ...given });
      return notes();
    };
    expect(settingsWith({})).toEqual([expect.stringMatching(/^400 \d{7,}$/)]);
    expect(settingsWith({ GOGC: "50", GOMEMLIMIT: "1GiB" })).toEqual(["50 1GiB"]);
  });

  it("shares the copy of a chart only among releases that alter it alike, and leaves none behind", () => {
    const release = (name: string, file: string) => helmRelease(`shop/${name}`, {}, { valuesFiles: [file] });
    const files = {
      ...WEB_CHART,
      "ks.yaml": fluxKustomization("apps", "./apps"),
      "apps/web.yaml": release("a", "safe.yaml") + release("b", "unsafe.yaml") + release("c", "safe.yaml"),
      "safe.yaml": "privileged: false\nmemory: 64Mi\n",
      "unsafe.yaml": "privileged: true\nmemory: 64Mi\n",
    };
    const [{ env, notes }, TMPDIR] = [noting("helm", 'for last; do :; done; echo "$last"'), folderWith({})];
    const { report } = verdictOn(files, ["--no-cache"], { ...env, TMPDIR });
    expect(
      report.findings.filter(({ rule }) => rule === "privileged-container").map(({ object }) => object.name),
    ).toEqual(["b"]);
    expect([notes().length, new Set(notes()).size, readdirSync(TMPDIR)]).toEqual([3, 2, []]);
  });
});

describeUnless([missingPrograms("sh", "kustomize")], "a deployer's build with patches", () => {
  const widget = (spec: object) => manifest("example.com/v1", "Widget", "a", { spec });
  const pod = (name: string) => ({ apiVersion: "v1", kind: "Pod", spec: { containers: [{ name, image: name }] } });
  const toWidgets = (spec: object, kind = "Widget") => ({ patch: widget(spec), target: { kind } });
  const sidecar = { template: { spec: { containers: [{ name: "sidecar", image: "busybox" }] } } };
  const own = widget({ items: [{ name: "a" }], size: 1 });
  const REFERRING = `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec:
  # {"$ref": "#/definitions/io.k8s.api.core.v1.PodSpec"}\n  containers: [{name: a}]\n`;
  const asPod = [
    { op: "replace", path: "/apiVersion", value: "v1" },
    { op: "replace", path: "/kind", value: "Pod" },
  ];
  const cases: Record<string, [skipsSchema: boolean, resources: string, patches: object[]]> = {
    "a custom resource": [true, `${own}---\n${deployment("web")}`, [toWidgets({ items: [{ name: "b" }], size: null })]],
    "a custom resource that the patch names": [true, own, [{ patch: widget({ size: 2 }) }]],
    "a Deployment": [false, deployment("web"), [toWidgets(sidecar, "Deployment")]],
    "kinds that a pattern selects": [false, `${own}---\n${deployment("web")}`, [toWidgets(sidecar, "Widget|Depl.*")]],
    "a pod within a custom resource": [false, widget({ pod: pod("a") }), [toWidgets({ pod: { spec: pod("b").spec } })]],
    "a pod within the patch": [false, widget({ pod: { spec: pod("a").spec } }), [toWidgets({ pod: pod("b") })]],
    "a field with a schema in a comment": [false, REFERRING, [toWidgets(pod("b").spec)]],
    "what an earlier patch has made a pod": [
      false,
      `${widget(pod("a").spec)}${own.replace("name: a", "name: other")}`,
      [
        { patch: JSON.stringify(asPod), target: { kind: "Widget", name: "a" } },
        toWidgets(pod("b").spec, "Pod"),
        toWidgets({ size: 2 }),
      ],
    ],
  };

  it.each(Object.entries(cases))(
    "gives what Kustomize does with its schema, for %s",
    (_, [skips, resources, patches]) => {
      const cwd = folderWith({
        "ks.yaml": fluxKustomization("app", "./app"),
        "app/kustomization.yaml": stringify({ namespace: "shop", resources: ["a.yaml"], patches }),
        "app/a.yaml": resources,
      });
      const { env, notes } = noting("kustomize", 'grep -c openapi "$2/kustomization.yaml"');
      const { items } = JSON.parse(wardpack(["render", "--no-cache", "--format", "json"], { cwd, env }).stdout);
      const printed = execFileSync("kustomize", ["build", "app"], { cwd, encoding: "utf8" });
      const theirs = parseAllDocuments(printed).map((document) => document.toJS());
      const ours = items.filter(({ kind }) => kind !== "Kustomization");
      expect(ours).toHaveLength(theirs.length);
      expect(ours.map(({ spec }) => spec)).toEqual(expect.arrayContaining(theirs.map(({ spec }) => spec)));
      expect(notes()).toEqual([skips ? "1" : "0"]);
    },
  );
});
