import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { folderWith } from "../../support/cli.ts";
import {
  application,
  configMap,
  fluxKustomization,
  fluxSource,
  helmRelease,
  listing,
  manifest,
  WEB_CHART,
} from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { checkWhileServing, deployment, PRIVILEGED, patch, serve } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";
import { commandFindings, editorOn, marksAfter, noting, QUIET, settled, shownFindings, worded } from "./editor.ts";

const MARK = "privileged-container true";
const ADDS_LABEL = {
  target: { kind: "Deployment" },
  patch: '[{"op":"add","path":"/metadata/labels","value":{"a":"b"}}]',
};
const release = (values: object, spec = {}) => helmRelease("shop/front", { values, ...spec });
const FLUX = {
  ...WEB_CHART,
  "wardpack.yaml": QUIET,
  "cluster/apps.yaml":
    fluxKustomization("api", "./apps/api", { targetNamespace: "shop", patches: [ADDS_LABEL] }) +
    fluxKustomization("front", "./apps/front") +
    fluxKustomization("other", "./apps/other"),
  "apps/api/kustomization.yaml": listing("api.yaml"),
  "apps/api/api.yaml": deployment("api"),
  "apps/front/release.yaml": release({}),
  "apps/other/release.yaml": helmRelease("shop/other"),
};

describeUnless([missingPrograms("helm", "kustomize")], "the server on what is rendered", () => {
  it("marks a release's value for what it does, and renders only what an edit touches", async () => {
    const { env, started } = noting(["helm", "kustomize"]);
    const client = await editorOn(FLUX, { env });
    const file = "apps/front/release.yaml";
    await client.edit("apps/other/release.yaml");
    expect(await marksAfter(client, file)).toEqual([]);
    started();
    const marks = await client.edit(file, release({ privileged: true }));
    expect(worded(client, file, marks)).toEqual([MARK]);
    const related = marks.find(({ severity }) => severity === 1)?.relatedInformation;
    expect(related).toMatchObject([{ location: { uri: client.uriOf("charts/web/templates/web.yaml") } }]);
    await settled(client, file);
    expect(started().sort()).toEqual([
      expect.stringMatching(/^helm .* -- front /),
      expect.stringMatching(/^kustomize .*apps\/front /),
    ]);
    // No fix can edit a template.
    const { line } = marks.find(({ severity }) => severity === 1)?.range.start ?? {};
    expect((await client.actions(file, line)).map(({ title }) => title)).toEqual(["Ignore privileged-container here"]);

    await client.edit("apps/api/api.yaml");
    await client.edit(file, release({}));
    await settled(client, file);
    expect(started()).toEqual([]);
  });

  it.each([
    ["the chart's own", "charts/web/values.yaml", {}],
    [
      "one that the settings list",
      "env/prod.yaml",
      {
        "wardpack.yaml": `${QUIET}charts:\n  charts/web: [{values: [env/prod.yaml]}]\n`,
        "env/prod.yaml": "privileged: false\n",
      },
    ],
    [
      "one that a release gets through a generator",
      "app/values.yaml",
      {
        "app/values.yaml": "privileged: false\n",
        "app/release.yaml": release({}, { valuesFrom: [{ kind: "ConfigMap", name: "given" }] }),
        "app/kustomization.yaml": `${listing("release.yaml")}configMapGenerator:\n- {name: given, namespace: shop, files: [values.yaml], options: {disableNameSuffixHash: true}}\n`,
      },
    ],
    [
      "an Application's",
      "charts/web/prod.yaml",
      {
        "app.yaml": application("web", { path: "charts/web", helm: { valueFiles: ["prod.yaml"] } }),
        "charts/web/prod.yaml": "privileged: false\n",
      },
    ],
  ])("marks a value in a values file: %s", async (_, file, more) => {
    const client = await editorOn({ ...WEB_CHART, "wardpack.yaml": QUIET, ...more });
    const text = client.textOf(file);
    expect(await marksAfter(client, file)).toEqual([]);
    expect(await marksAfter(client, file, `# 😀\n${text.replace("false", "true")}`)).toEqual([MARK]);
    expect(await client.edit(file, text.replace("false", '"fal'))).toHaveLength(1);
    expect(await marksAfter(client, file, text)).toEqual([]);
  });

  it("puts the ignore of a chart's finding into its template, where check looks for it", async () => {
    const client = await editorOn({ ...WEB_CHART, "wardpack.yaml": QUIET });
    const [values, template] = ["charts/web/values.yaml", "charts/web/templates/web.yaml"];
    await client.edit(values, client.textOf(values).replace("false", "true"));
    const [action] = await client.actions(values, 0);
    expect(action?.title).toBe(`Ignore privileged-container in ${template}`);
    writeFileSync(join(client.root, template), String(await client.outcomeOf(action as never, template)));
    await client.marks(values, (marks) => marks.every(({ severity }) => severity !== 1));
  });

  it("renders again when a file changes that only the program reads", async () => {
    const helper = "charts/web/templates/_mode.tpl";
    const template = WEB_CHART["charts/web/templates/web.yaml"]?.replace(
      ".Values.privileged",
      'include "mode" .',
    ) as string;
    const client = await editorOn({
      ...FLUX,
      "charts/web/templates/web.yaml": template,
      [helper]: '{{ define "mode" }}false{{ end }}',
    });
    expect(await marksAfter(client, "apps/front/release.yaml")).toEqual([]);
    writeFileSync(join(client.root, helper), '{{ define "mode" }}true{{ end }}');
    await client.marks("apps/front/release.yaml", (marks) => marks.some(({ code }) => code === "privileged-container"));
  });

  it("gives one mark for half-typed YAML that several builds read", async () => {
    const client = await editorOn({
      "base/web.yaml": deployment("web"),
      "base/kustomization.yaml": listing("web.yaml"),
      "a/kustomization.yaml": listing("../base"),
      "b/kustomization.yaml": listing("../base"),
    });
    const marks = await client.edit("base/web.yaml", deployment("web", "args: [a\n"));
    expect(marks).toEqual([expect.objectContaining({ message: expect.not.stringContaining("rendered") })]);
    expect([...client.published.keys()]).toHaveLength(1);
  });

  it("fixes a resource of a kustomization, but not against a patch that rests on it", async () => {
    const client = await editorOn(FLUX);
    const [file, text] = ["apps/api/api.yaml", deployment("api", "env: [{name: A, value: 1}]\n")];
    await client.edit(file, text);
    const fixed = text.replace("value: 1", 'value: "1"');
    for (const only of ["quickfix", "source.fixAll"])
      expect(await client.outcomeOf((await client.actions(file, 15, [only]))[0] as never, file)).toBe(fixed);

    const test = '[{"op":"test","path":"/spec/template/spec/containers/0/env/0/value","value":1}]';
    await client.edit(
      "apps/api/kustomization.yaml",
      `${listing("api.yaml")}patches:\n- {target: {kind: Deployment}, patch: '${test}'}\n`,
    );
    await settled(client, file);
    expect(await client.outcomeOf((await client.actions(file, 15))[0] as never, file)).toBeUndefined();
    expect(client.messages).toEqual([expect.stringContaining("not fixed, since apps/api/kustomization.yaml")]);
  });

  /** Opens a file and makes it faulty, and leaves Kustomize stuck on that edit. Later builds run. */
  async function withStuckBuild(file: string) {
    const gate = folderWith({});
    const { env } = noting(
      ["kustomize"],
      `if [ -e "${gate}/shut" ]; then echo $$ >"${gate}/new"; mv "${gate}/new" "${gate}/pid"; exec sleep 600; fi`,
    );
    const client = await editorOn(FLUX, { env });
    await client.edit(file);
    writeFileSync(join(gate, "shut"), "");
    expect(await marksAfter(client, file, deployment("api", PRIVILEGED))).toEqual([MARK]);
    await expect.poll(() => existsSync(join(gate, "pid")), { timeout: 60_000 }).toBe(true);
    rmSync(join(gate, "shut"));
    return { client, pid: Number(readFileSync(join(gate, "pid"), "utf8")) };
  }

  it("shows marks while Kustomize still runs, and ends a build that an edit has overtaken", async () => {
    const file = "apps/api/api.yaml";
    const { client, pid } = await withStuckBuild(file);
    expect(await marksAfter(client, file, deployment("renamed", PRIVILEGED))).toEqual([MARK]);
    expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  });

  it("answers a waiting request although another file changes meanwhile", async () => {
    const file = "apps/api/api.yaml";
    const { client } = await withStuckBuild(file);
    const actions = client.actions(file, 0, ["source.fixAll"]);
    client.type("apps/api/kustomization.yaml");
    await expect(actions).resolves.toEqual([]);
  });

  it("lets the real build overrule what was foretold", async () => {
    const off = { "apps/api/off.yaml": patch("api", "- name: app\n  securityContext: {privileged: false}\n") };
    const text = deployment("api", PRIVILEGED);
    const client = await editorOn({
      ...FLUX,
      ...off,
      "apps/api/api.yaml": text.replace("true", "false"),
      "apps/api/kustomization.yaml": `${listing("api.yaml")}patches: [{path: off.yaml}]\n`,
    });
    await client.edit("apps/api/api.yaml");
    await client.edit("apps/api/api.yaml", text);
    await settled(client, "apps/api/api.yaml");
    expect(worded(client, "apps/api/api.yaml", await client.marks("apps/api/api.yaml"))).toEqual([]);
  });

  it("fetches nothing, runs no plugin, and takes up what the command has fetched", async () => {
    const { url, requests } = await serve({ "/web.yaml": deployment("web", PRIVILEGED) });
    const plugin = manifest("a.example/v1", "Plugin", "p", {
      metadata: { annotations: { "config.kubernetes.io/function": "exec: {path: ./run.sh}" } },
    });
    const cwd = folderWith({
      "wardpack.yaml": QUIET,
      "remote/kustomization.yaml": listing(`${url}/web.yaml`),
      "plugin/kustomization.yaml": "generators: [plugin.yaml]\n",
      "plugin/plugin.yaml": plugin,
      "chart.yaml":
        fluxSource("HelmRepository", "charts", { url }) +
        helmRelease("flux-system/db", {}, { chart: "db", sourceRef: { kind: "HelmRepository", name: "charts" } }),
      "toy.yaml": `# yaml-language-server: $schema=${url}/toy.json\napiVersion: a.example/v1\nkind: Toy\nmetadata: {name: a}\n`,
    });
    writeFileSync(join(cwd, "plugin/run.sh"), `#!/bin/sh\ntouch "${cwd}/ran"\n`);
    chmodSync(join(cwd, "plugin/run.sh"), 0o755);
    // It has to share the command's cache.
    const client = await editorOn(cwd, { env: { WARDPACK_CACHE: process.env.WARDPACK_CACHE } });
    await client.edit("toy.yaml");
    expect((await client.edit("plugin/plugin.yaml"))[0]?.message).toContain("plugin");
    for (const file of ["chart.yaml", "remote/kustomization.yaml"])
      expect((await client.edit(file))[0]?.message).toContain("the server fetches nothing");
    expect([requests, existsSync(join(cwd, "ran"))]).toEqual([[], false]);

    await checkWhileServing(join(cwd, "remote"), ["--allow-remote", "--schema-location", "default"]);
    await client.marks("remote/kustomization.yaml", (marks) =>
      marks.some(({ code }) => code === "privileged-container"),
    );
  });

  it("comes after any edits to what the command makes of the saved files", async () => {
    const given = (values: string, name = "given") => configMap(`shop/${name}`, { "values.yaml": values });
    const service = (app: string) =>
      manifest("v1", "Service", "shop/api", { spec: { selector: { app }, ports: [{ port: 80 }] } });
    const valuesFrom = [{ kind: "ConfigMap", name: "given" }];
    const apps = FLUX["cluster/apps.yaml"];
    const texts = {
      "apps/api/api.yaml": [
        deployment("api"),
        deployment("api", PRIVILEGED),
        `\n\n${deployment("api", "", "a:latest")}`,
        deployment("front"),
        deployment("api", "args: [\n"),
        "",
        deployment("api").replace("  name: api\n", ""),
      ],
      "apps/front/release.yaml": [
        release({}, { valuesFrom }),
        release({ privileged: true }),
        release({ memory: "1 x" }, { valuesFrom }),
        "kind: [",
        release({}).replace("./charts/web", "./none"),
      ],
      "apps/other/given.yaml": [
        given("privileged: true\n"),
        `#\n#\n${given("privileged: true\n")}`,
        given("memory: 1m\n"),
        given("privileged: true\n", "renamed"),
      ],
      "apps/other/service.yaml": [service("api"), service("none"), service("front")],
      "cluster/apps.yaml": [apps, apps.replace("shop", "Bad_"), apps.replace("./apps/api", "./none")],
    };
    const first = Object.fromEntries(Object.entries(texts).map(([file, [text]]) => [file, text as string]));
    const [client, saved] = [await editorOn({ ...FLUX, ...first }), folderWith({ ...FLUX, ...first })];
    const files = Object.keys(texts);
    for (const file of files) client.type(file);
    const edits = Object.entries(texts).flatMap(([file, all]) => all.map((text) => [file, text] as const));
    const seen = new Set<string>();
    for (const burst of fc.sample(fc.array(fc.constantFrom(...edits), { minLength: 1, maxLength: 2 }), {
      seed: 25,
      numRuns: 20,
    })) {
      for (const [file, text] of burst) {
        writeFileSync(join(saved, file), text);
        // The next edit then overtakes the real build.
        await client.edit(file, text);
      }
      await settled(client, "cluster/apps.yaml");
      const { findings, errors } = commandFindings(saved, ["--within", ".", ...files]);
      expect(shownFindings(client), JSON.stringify(burst)).toEqual(findings);
      const failing = [...client.published.values()].filter(({ diagnostics }) => diagnostics.some(({ code }) => !code));
      expect(new Set(failing.map(({ uri }) => uri))).toEqual(new Set(errors.map(({ file }) => client.uriOf(file))));
      for (const finding of findings) seen.add(finding.split(" ")[2] as string);
    }
    expect(seen.size).toBeGreaterThan(3);
  }, 600_000);
});
