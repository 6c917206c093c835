import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { folderWith, wardpack } from "../../support/cli.ts";
import { startFaultProxy } from "../../support/fault-proxy.ts";
import { choosing, foreignPolicy, mentions, replying } from "../../support/foreign-policy.ts";
import { CRDS, defineKind, send } from "../../support/live-objects.ts";
import { manifest, namespace, stream } from "../../support/manifests.ts";
import { container, deployment, PRIVILEGED, pod } from "../../support/objects.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";
import { missingWorld, useWorld } from "./world.ts";

const REFERENCES = ["--select", "references"];

function service(selector: object) {
  return manifest("v1", "Service", "shop/web", { spec: { selector, ports: [{ port: 80 }] } });
}

function needing(kind: string, name: string, key: string, metadata: object = {}) {
  return pod(
    { containers: [container({ env: [{ name: "A", valueFrom: { [`${kind}KeyRef`]: { name, key } } }] })] },
    metadata,
  );
}

it("check refuses the flags of a cluster without --cluster", () => {
  expect(wardpack(["check", "examples", "-n", "shop"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("without --cluster"),
  });
});

describeUnless(missingWorld, "check --cluster", () => {
  const world = useWorld();
  const check = (objects: object[], args: string[], options = {}) =>
    world.run(["check", "DIR", "--format", "json", ...args], { files: { "a.yaml": stream(...objects) }, ...options });
  const messages = async (objects: object[], args: string[], options = {}) => {
    const { findings, errors } = await check(objects, ["--cluster", ...args], options);
    return [...errors, ...findings].map(({ message }) => message);
  };

  beforeAll(async () => {
    await world.create(
      namespace("shop"),
      deployment(),
      manifest("v1", "ConfigMap", "shop/settings", { data: { colour: "blue" } }),
      manifest("v1", "Secret", "shop/db", { stringData: { password: "x" } }),
    );
    await world.podsOf("shop", 1);
  });

  it("resolves references there, keys too, and checks only the files", async () => {
    const objects = [service({ app: "web" }), needing("configMap", "settings", "colour")];
    expect((await check(objects, REFERENCES)).findings).toHaveLength(2);
    expect(await check(objects, ["--cluster", ...REFERENCES])).toMatchObject({
      status: 0,
      findings: [],
      summary: { objects: 2 },
    });
    expect(await messages([needing("configMap", "settings", "color")], REFERENCES)).toEqual([
      expect.stringContaining('the key "color"'),
    ]);
    expect(await messages([needing("secret", "db", "any")], REFERENCES)).toEqual([]);
    expect(await messages([needing("secret", "db", "any")], [...REFERENCES, "--read-secrets"])).toHaveLength(1);
  });

  it("takes the live object for the old one", async () => {
    const relabelled = JSON.parse(JSON.stringify(deployment()).replaceAll('"app":"web"', '"app":"shop"'));
    const rule = ["--select", "immutable-field-changed"];
    expect(await messages([relabelled], rule)).toEqual([expect.stringContaining("selector")]);
    expect(await messages([deployment({ containers: [container({ image: "app:2" })] })], rule)).toEqual([]);
  });

  it("takes the files' version of an object, and forgets the pods of the cluster's", async () => {
    const relabelled = JSON.parse(JSON.stringify(deployment()).replaceAll('"app":"web"', '"app":"shop"'));
    expect(await messages([service({ app: "web" }), relabelled], REFERENCES)).toEqual([
      expect.stringContaining("selector"),
    ]);
    const emptied = manifest("v1", "ConfigMap", "shop/settings", { data: { size: "1" } });
    expect(await messages([emptied, needing("configMap", "settings", "colour")], REFERENCES)).toHaveLength(1);
  });

  it("looks for an object without a namespace where kubectl would put it", async () => {
    const objects = [needing("configMap", "settings", "colour", { namespace: undefined })];
    expect(await messages(objects, REFERENCES)).toHaveLength(1);
    expect(await messages(objects, REFERENCES, { namespace: "shop" })).toEqual([]);
    for (const flags of [["-n", "shop"], ["-A"]])
      expect(await messages(objects, [...REFERENCES, ...flags])).toEqual([]);
  });

  it("reads only what a rule asks about", async () => {
    const { env, passages } = await startFaultProxy(world.cluster);
    await check([needing("configMap", "settings", "colour")], ["--cluster", "--select", "config-reference-missing"], {
      env,
    });
    expect(passages.map(({ url }) => url.pathname).sort()).toEqual([
      "/api",
      "/api/v1/namespaces/shop/configmaps",
      "/apis",
      "/version",
    ]);
  });

  it("names what it may not read, and does not call it missing", async () => {
    const outcome = await check([needing("configMap", "gone", "a")], ["--cluster", ...REFERENCES], { as: "nobody" });
    expect(outcome).toMatchObject({ status: 2, findings: [], errors: [{ file: "configmaps" }] });
  });

  it("takes a CRD from there, unless the files have it", async () => {
    await defineKind(world.cluster, "acme.test", "Widget");
    const schema = (type: string) => ({ openAPIV3Schema: { type: "object", properties: { size: { type } } } });
    const versions = (type: string) => [{ name: "v1", served: true, storage: true, schema: schema(type) }];
    const live = await send(world.cluster, "PATCH", `${CRDS}/widgets.acme.test`, {
      spec: { versions: versions("integer") },
    });
    const widget = manifest("acme.test/v1", "Widget", "shop/a", { size: "large" });
    expect((await check([widget], [])).status).toBe(0);
    expect(await check([widget], ["--cluster"])).toMatchObject({
      status: 1,
      findings: [{ rule: "schema-violation", path: "/size" }],
    });
    const newer = manifest(live.apiVersion, live.kind, "widgets.acme.test", {
      spec: { ...live.spec, versions: versions("string") },
    });
    expect((await check([widget, newer], ["--cluster"])).status).toBe(0);
  });

  it("names a kind that nothing defines", async () => {
    const { stderr } = await check([manifest("none.test/v1", "Gadget", "shop/a")], ["--cluster"]);
    expect(stderr).toBe("note: the cluster does not serve none.test/Gadget, and the files have no such CRD\n");
  });

  it("renders a chart for the namespace and the APIs that it would be installed with", async (context) => {
    context.skip(Boolean(missingPrograms("helm")), missingPrograms("helm"));
    await defineKind(world.cluster, "acme.test", "Monitor");
    const template = stream(needing("configMap", "settings", "color", { namespace: "NAMESPACE" }));
    const files = {
      "Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}",
      "templates/a.yaml": `{{ if .Capabilities.APIVersions.Has "acme.test/v1/Monitor" }}\n${template.replace("NAMESPACE", "{{ .Release.Namespace }}")}\n{{ end }}`,
    };
    expect(await messages([], [...REFERENCES, "-n", "shop"], { files })).toEqual([
      expect.stringContaining('the key "color"'),
    ]);
  });

  it("tells a foreign policy the namespace that an object would go to", async () => {
    const policy = foreignPolicy({
      validate: (text) =>
        choosing(mentions('"shop"'), replying(text, { accepted: true }), replying(text, { accepted: false })),
    });
    const files = { "a.yaml": stream(manifest("v1", "ConfigMap", "a")), "picky.wasm": policy };
    const statusIn = async (name: string) =>
      (await check([], ["--cluster", "--policy", "DIR/picky.wasm", "-n", name], { files })).status;
    expect([await statusIn("shop"), await statusIn("other")]).toEqual([0, 1]);
  });

  it("still knows the cluster when it checks what it has fixed", async () => {
    const object = pod({
      containers: [container({ ...PRIVILEGED, envFrom: [{ configMapRef: { name: "settings" } }] })],
    });
    const folder = folderWith({ "wardpack.yaml": "", "a.yaml": stream(object) });
    const flags = ["--cluster", "--fix", "--unsafe-fixes", "--select", "references,privileged-container"];
    expect(await check([], flags, { folder })).toMatchObject({ status: 0, findings: [], errors: [] });
    expect(readFileSync(join(folder, "a.yaml"), "utf8")).toMatch(/privileged"?: ?false/);
  });

  it("takes the version from there, unless a flag names one", async () => {
    const { env } = await startFaultProxy(
      world.cluster,
      (passage) => passage.isFor("version") && passage.answer(200, { major: "1", minor: "28+" }),
    );
    const old = [manifest("flowcontrol.apiserver.k8s.io/v1beta2", "FlowSchema", "a")];
    const select = ["--cluster", "--select", "api-removed"];
    expect((await check(old, select, { env })).status).toBe(0);
    expect((await check(old, [...select, "--kubernetes-version", "1.29"], { env })).status).toBe(1);
    expect((await check(old, select)).status).toBe(1);
  });
});
