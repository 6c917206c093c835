import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith, wardpack } from "../../support/cli.ts";
import {
  application,
  checkoutWith,
  configMap,
  listing,
  manifest,
  renderedFrom,
  SHOP_URL,
  verdictOn,
  WEB_CHART,
} from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartFile, deployment, PRIVILEGED, withOnly } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const shop = (source: object | object[], files: object, spec = {}) =>
  checkoutWith({ "app.yaml": application("web", source, spec), ...files });
const chart = (helm: object, more = {}) => shop({ path: "charts/web", helm }, { ...WEB_CHART, ...more });
const namesIn = (cwd: string) => Object.keys(renderedFrom(cwd)).filter((label) => label.includes(" shop/"));

describeUnless([missingPrograms("helm", "git")], "an Application of a chart", () => {
  it.each([
    [{ valuesObject: { privileged: true } }, "app.yaml: privileged: true"],
    [{ values: "memory: 1Gi\nprivileged: true\n" }, "app.yaml: privileged: true"],
    [{ parameters: [{ name: "privileged", value: "true" }] }, 'app.yaml: value: "true"'],
    [{ valueFiles: ["../../env/prod.yaml"] }, "env/prod.yaml: privileged: true"],
    [{ valueFiles: ["/env/*.yaml", "absent.yaml"], ignoreMissingValueFiles: true }, "env/prod.yaml: privileged: true"],
  ])("points at the value in %j", (helm, place) => {
    expect(verdictOn(chart(helm, { "env/prod.yaml": "privileged: true\n" })).findings).toEqual([
      `privileged-container ${place}`,
    ]);
  });

  it("takes its values in Argo CD's order, and its release name", () => {
    const helm = {
      releaseName: "other",
      valueFiles: ["a.yaml", "b.yaml"],
      values: "given: {ignored: 1}",
      valuesObject: { given: { object: 3, set: 3 } },
      parameters: [
        { name: "given.text", value: "5", forceString: true },
        { name: "given.text", value: "4" },
        { name: "given.set", value: "4" },
        { name: "given.commas", value: "a,b" },
        { name: "given.list", value: "{a,b}" },
        { name: "given.name", value: "$ARGOCD_APP_NAME-${ARGOCD_APP_NAMESPACE}$UNSET$$" },
      ],
      fileParameters: [{ name: "given.file", path: "b.yaml" }],
    };
    const files = { "charts/web/a.yaml": "given: {a: 1, b: 1, object: 1}", "charts/web/b.yaml": "given: {b: 2}" };
    expect(JSON.parse(renderedFrom(chart(helm, files))["ConfigMap shop/other"].data.given)).toEqual({
      ...{ a: 1, b: 2, object: 3, set: 4, text: "5" },
      ...{ commas: "a,b", list: ["a", "b"], name: "web-shop$", file: "given: {b: 2}" },
    });
  });

  it("takes a remote chart with values from a source that has a ref", () => {
    const charts = folderWith(WEB_CHART);
    const remote = {
      repoURL: "https://charts.example",
      chart: "web",
      targetRevision: "1.0.0",
      helm: { valueFiles: ["$own/env/prod.yaml"] },
    };
    const files = { "env/prod.yaml": "privileged: true\n" };
    expect(verdictOn(shop([remote, { ref: "own" }], files)).status).toBe(2);
    const mapped = shop([remote, { ref: "own" }], {
      ...files,
      "wardpack.yaml": `repositories: {"https://charts.example": "${charts}/charts"}\n`,
    });
    expect(verdictOn(mapped)).toMatchObject({
      status: 1,
      findings: ["privileged-container env/prod.yaml: privileged: true"],
    });
  });

  it("is told of the CRDs of its own destination", () => {
    const destination = { server: "https://edge.example", namespace: "shop" };
    const files = {
      ...WEB_CHART,
      "charts/web/templates/needs.yaml":
        '{{ if not (.Capabilities.APIVersions.Has "example.com/v1") }}{{ fail "no CRD" }}{{ end }}',
      "base.yaml": application("base", { path: "base" }, { destination }),
      "base/widget.yaml": manifest("example.com/v1", "Widget", "a", {}),
    };
    const statusOf = (spec: object) => verdictOn(shop({ path: "charts/web" }, files, spec)).status;
    expect([statusOf({ destination }), statusOf({})]).toEqual([0, 2]);
  });

  it("fails on a missing values file, at its line", () => {
    expect(verdictOn(chart({ valueFiles: ["absent.yaml"] })).unrendered).toEqual(["app.yaml: - absent.yaml"]);
  });

  it("lays .argocd-source files over the source, but not over its path", () => {
    const more = {
      "charts/web/.argocd-source.yaml": "path: absent\nhelm: {releaseName: first}\n",
      "charts/web/.argocd-source-web.yaml": "helm:\n  parameters:\n    - name: privileged\n      value: 'true'\n",
    };
    const { findings, report } = verdictOn(chart({}, more));
    expect([findings, report.findings[0].object.name]).toEqual([
      ["privileged-container charts/web/.argocd-source-web.yaml: value: 'true'"],
      "first",
    ]);
  });

  it("is followed where a chart makes it, to the entry of that chart's values", () => {
    const template = application("NAME", { path: "charts/web", helm: { values: "VALUES" } })
      .replace("NAME", "{{ .name }}")
      .replace("VALUES", "|\n        {{- toYaml .values | nindent 8 }}");
    const entry = (name: string) => `  - name: ${name}\n    values:\n      memory: 1GB # ${name}\n`;
    const cwd = checkoutWith({
      ...WEB_CHART,
      "apps/Chart.yaml": chartFile("apps"),
      "apps/templates/apps.yaml": `{{ range .Values.apps }}\n${template}{{ end }}`,
      "apps/prod.yaml": `apps:\n${entry("a")}${entry("b")}`,
      "root.yaml": application("root", { path: "apps", helm: { valueFiles: ["prod.yaml"] } }),
    });
    const expected = ["a", "b"].map((name) => `quantity-invalid apps/prod.yaml: memory: 1GB # ${name}`);
    expect(verdictOn(cwd).findings).toEqual(expected);
    expect(verdictOn(cwd, ["apps", "--values", "apps/prod.yaml", "--exclude", "root.yaml"]).findings).toEqual(expected);
  });
});

describeUnless([missingPrograms("kustomize", "git")], "an Application of a kustomization", () => {
  const FILES = {
    "app/kustomization.yaml": `${listing("web.yaml")}namePrefix: old-\n`,
    "app/web.yaml": deployment("web"),
  };

  it("gets its overrides", () => {
    const kustomize = {
      ...{ namePrefix: "new-", images: ["nginx=mirror/nginx:2"], replicas: [{ name: "web", count: "3" }] },
      ...{
        commonLabels: { team: "$ARGOCD_APP_NAME" },
        labelWithoutSelector: true,
        commonAnnotations: { note: "$KEPT" },
      },
    };
    const { metadata, spec } = renderedFrom(shop({ path: "app", kustomize }, FILES))["Deployment shop/new-web"];
    expect([metadata.labels, metadata.annotations]).toEqual([{ team: "web" }, { note: "$KEPT" }]);
    expect([spec.replicas, spec.selector.matchLabels, spec.template.spec.containers[0].image]).toEqual([
      3,
      { app: "web" },
      "mirror/nginx:2",
    ]);
  });

  it("points at its image, and prefers the kustomization to a chart", () => {
    const files = { ...FILES, "app/Chart.yaml": chartFile("app") };
    expect(verdictOn(shop({ path: "app", kustomize: { images: ["nginx:latest"] } }, files)).findings).toEqual([
      "image-tag-latest app.yaml: - nginx:latest",
    ]);
    expect(namesIn(shop({ path: "app" }, files))).toEqual(["Deployment shop/old-web"]);
  });

  it("is held to the build options where the input has them", () => {
    const statusWith = (data: object) =>
      verdictOn(
        shop(
          { path: "app" },
          {
            "app/kustomization.yaml": listing("../web.yaml"),
            "web.yaml": deployment("web"),
            "settings.yaml": configMap("argocd/argocd-cm", data),
          },
        ),
      ).status;
    expect([
      statusWith({}),
      statusWith({ "kustomize.buildOptions": "--load-restrictor LoadRestrictionsNone" }),
    ]).toEqual([2, 0]);
  });
});

describeUnless([missingPrograms("git")], "an Application of a directory", () => {
  const FILES = {
    "app/a.yaml": configMap("a", {}),
    "app/b.json": JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "b" } }),
    "app/skipped.yaml": `# +argocd:skip-file-rendering\n${configMap("skipped", {})}`,
    "app/values.yaml": "replicas: 1\n",
    "app/sub/c.yml": configMap("c", {}),
  };

  it.each([
    [undefined, "a b"],
    [{ recurse: true }, "a b c"],
    [{ include: "{a.yaml}" }, "a"],
    [{ include: "[!a]*" }, "b"],
    [{ recurse: true, include: "*.{yml,json}" }, "b c"],
    [{ recurse: true, include: "*.y*ml", exclude: "sub/*" }, "a"],
  ])("reads the files that %j names", (directory, names) => {
    expect(namesIn(shop({ path: "app", directory }, FILES))).toEqual(
      names.split(" ").map((name) => `ConfigMap shop/${name}`),
    );
  });

  it("fills in only a missing namespace, and takes that of a cluster-wide object away", () => {
    const role = manifest("rbac.authorization.k8s.io/v1", "ClusterRole", "shop/reader", {});
    const objects = renderedFrom(
      shop({ path: "app" }, { "app/a.yaml": configMap("a", {}) + configMap("other/b", {}) + role }),
    );
    expect(Object.keys(objects).sort()).toEqual([
      "Application argocd/web",
      "ClusterRole reader",
      "ConfigMap other/b",
      "ConfigMap shop/a",
    ]);
  });

  it("makes one set of what one destination gets", () => {
    const metadata = { labels: { "pod-security.kubernetes.io/enforce": "baseline" } };
    const statusOn = (server: string) =>
      verdictOn(
        shop(
          { path: "app" },
          {
            "base.yaml": application("base", { path: "base" }, { destination: { server, namespace: "shop" } }),
            "base/shop.yaml": manifest("v1", "Namespace", "shop", { metadata }),
            "app/web.yaml": `${deployment("web")}      hostNetwork: true\n`,
          },
        ),
      ).status;
    expect([statusOn("https://kubernetes.default.svc"), statusOn("https://edge.example")]).toEqual([1, 0]);
  });

  it.each([
    ["a plugin", { path: "app", plugin: { name: "vault" } }, "plugin"],
    ["an absolute path", { path: "/app" }, "does not start within"],
    ["a wrong path", { path: "ap" }, "does not exist"],
    ["two tools", { path: "app", helm: { releaseName: "a" }, directory: { recurse: true } }, "two tools"],
    ["another repository", { repoURL: `${SHOP_URL}-other`, path: "app" }, "remote"],
    ["Jsonnet without the program", { path: "code" }, "jsonnet is not on PATH"],
  ])("is unrendered for %s", (_, source, reason) => {
    const { status, reasons } = verdictOn(
      shop(source, { "app/web.yaml": deployment("web", PRIVILEGED), "code/a.jsonnet": "[]" }),
      [],
      withOnly("git"),
    );
    expect([status, reasons]).toEqual([2, expect.stringContaining(reason)]);
  });
});

describeUnless([missingPrograms("git", "jsonnet")], "an Application of Jsonnet", () => {
  const pod = `local lib = import "pod.libsonnet";\nfunction(name) [lib(name, std.extVar("privileged"))]\n`;
  const library = `function(name, privileged) {
    apiVersion: "v1", kind: "Pod", metadata: { name: name },
    spec: { containers: [{ name: "app", image: "nginx:1.27", securityContext: { privileged: privileged } }] } }`;
  const jsonnet = {
    libs: ["lib"],
    tlas: [{ name: "name", value: "$ARGOCD_APP_NAME" }],
    extVars: [{ name: "privileged", value: "true", code: true }],
  };

  it("gets its variables and libraries", () => {
    const { report } = verdictOn(
      shop({ path: "app", directory: { jsonnet } }, { "app/pod.jsonnet": pod, "lib/pod.libsonnet": library }),
    );
    expect(report.findings.find(({ severity }) => severity === "error")).toMatchObject({
      ...{ rule: "privileged-container", file: "app/pod.jsonnet" },
      object: { namespace: "shop", name: "web" },
    });
  });

  it("is judged for its folder within the repository", () => {
    const files = shop(
      { path: "app", directory: { jsonnet } },
      { "app/pod.jsonnet": pod, "lib/pod.libsonnet": library },
    );
    expect(["app", "lib"].map((folder) => verdictOn(files, ["--within", ".", folder]).status)).toEqual([1, 1]);
  });

  it("imports nothing from outside the repository", () => {
    const outside = folderWith({ "secret.txt": "hunter2" });
    const code = `{ apiVersion: "v1", kind: "ConfigMap", metadata: { name: importstr /* a */ "${outside}/secret.txt" } }`;
    expect(verdictOn(shop({ path: "app" }, { "app/a.jsonnet": code })).reasons).toContain("outside its repository");
  });

  it("names the line of an error, and not its text", () => {
    const { unrendered, report } = verdictOn(
      shop({ path: "app" }, { "app/a.jsonnet": '// First.\nerror "hunter2"\n' }),
    );
    expect([unrendered, JSON.stringify(report).includes("hunter2")]).toEqual([
      ['app/a.jsonnet: error "hunter2"'],
      false,
    ]);
  });
});

describeUnless([missingPrograms("helm", "kustomize", "git")], "an Application, as Argo CD reads it", () => {
  const UMBRELLA = {
    ...WEB_CHART,
    "charts/web/values.yaml": "privileged: true\nmemory: 1GB\n",
    "all/Chart.yaml": chartFile(
      "all",
      "dependencies: [{name: web, version: 1.0.0, repository: 'file://../charts/web'}]\n",
    ),
    "all/values.yaml": "web: {memory: 1Gi}\n",
  };
  const rulesIn = (cwd: string, args: string[] = []) => verdictOn(cwd, args).findings.map((each) => each.split(" ")[0]);

  it("drops an empty block before it chooses the tool", () => {
    expect(namesIn(shop({ path: "charts/web", directory: { recurse: false } }, WEB_CHART))).toContain(
      "Deployment shop/web",
    );
  });

  it("judges a chart's dependency only as it is deployed, also for a change to that", () => {
    const cwd = shop({ path: "all" }, UMBRELLA);
    expect([rulesIn(cwd), rulesIn(cwd, ["--within", ".", "charts/web/templates/web.yaml"])]).toEqual(
      Array(2).fill(["privileged-container"]),
    );
  });

  it("is unrendered for a change to the values of a chart that is not at hand", () => {
    const remote = {
      repoURL: "https://charts.example",
      chart: "web",
      targetRevision: "1.0.0",
      helm: { valueFiles: ["$own/prod.yaml"] },
    };
    expect(
      verdictOn(shop([remote, { ref: "own" }], { "prod.yaml": "a: 1\n" }), ["--within", ".", "prod.yaml"]).status,
    ).toBe(2);
  });

  it("merges every document of its values, and a folder's files before those below", () => {
    const files = { "charts/web/env/b.yaml": "given: {a: 1}", "charts/web/env/a/z.yaml": "given: {a: 2}" };
    const cwd = chart({ valueFiles: ["env/**/*.yaml"], values: "given: {b: 1}\n---\ngiven: {b: 2}\n" }, files);
    expect(JSON.parse(renderedFrom(cwd)["ConfigMap shop/web"].data.given)).toEqual({ a: 2, b: 2 });
  });

  it("sorts the images as `kustomize edit` does, and adds no component twice", () => {
    const cwd = shop(
      { path: "app", kustomize: { images: ["a.example/nginx:3"], components: ["../extra"] } },
      {
        "app/kustomization.yaml": `${listing("web.yaml")}components: [../extra]\nimages: [{name: nginx, newName: a.example/nginx, newTag: "2"}]\n`,
        "app/web.yaml": deployment("web"),
        "extra/kustomization.yaml": `kind: Component\n${listing("a.yaml")}`,
        "extra/a.yaml": configMap("a", {}),
      },
    );
    expect(renderedFrom(cwd)["Deployment shop/web"].spec.template.spec.containers[0].image).toBe("a.example/nginx:2");
  });

  it("applies no test hook, and holds pods to the labels that it gives its namespace", () => {
    const hooked = (name: string, annotation: string) =>
      deployment(name, PRIVILEGED).replace("spec:", `  annotations: {${annotation}}\nspec:`);
    const files = {
      "app/hooks.yaml": `${hooked("a", "helm.sh/hook: test")}---\n${hooked("b", "argocd.argoproj.io/hook: Skip")}`,
      "app/web.yaml": `${deployment("web")}      hostNetwork: true\n`,
    };
    const labels = { "pod-security.kubernetes.io/enforce": "baseline" };
    const syncPolicy = { syncOptions: ["CreateNamespace=true"], managedNamespaceMetadata: { labels } };
    expect([{}, { syncPolicy }].map((spec) => verdictOn(shop({ path: "app" }, files, spec)).status)).toEqual([0, 1]);
  });

  it("refuses a link out of the repository, and prints nothing of it", () => {
    const outside = folderWith({ "values.yaml": "given: {a: hunter2}\n" });
    const { "charts/web/values.yaml": _, ...files } = WEB_CHART;
    const cwd = shop({ path: "charts/web" }, files);
    symlinkSync(join(outside, "values.yaml"), join(cwd, "charts/web/values.yaml"));
    const { stdout, stderr } = wardpack(["render"], { cwd });
    expect([stdout.includes("hunter2"), stderr]).toEqual([false, expect.stringContaining("leaves the repository")]);
  });
});
