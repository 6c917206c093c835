// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the parameters are the Templates' own
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse, parseAllDocuments, stringify } from "yaml";
import { checkJson, folderWith, wardpack } from "../support/cli.ts";
import { checkObjects, validate } from "../support/modules.ts";
import { container, deployment, pod, privilegedPod } from "../support/objects.ts";

function template(objects: unknown[], fields: object = {}) {
  const parameters = ["IMAGE", "PORT", "RESOURCES", "NAME", "REPLICAS", "PATH"].map((name) => ({ name }));
  const head = { apiVersion: "template.openshift.io/v1", kind: "Template", metadata: { name: "shop" } };
  return { ...head, objects, parameters, ...fields };
}

const aboveInfo = (findings) =>
  findings.filter(({ severity }) => severity !== "info").map(({ object, rule }) => `${object.kind} ${rule}`);

describe("the objects of an OpenShift Template", () => {
  const text = stringify(template([pod({}, { name: "plain" }), privilegedPod()]));

  it("are judged at their own lines and paths", () => {
    const { status, findings } = checkJson(["--select", "privileged-container"], {
      cwd: folderWith({ "t.yaml": text }),
    });
    const line = text.split("\n").findIndex((written) => written.includes("privileged: true")) + 1;
    const path = "/spec/containers/0/securityContext/privileged";
    expect([status, findings]).toMatchObject([1, [{ line, path, object: { kind: "Pod", name: "web" } }]]);
  });

  it.each([
    [{ value: "true" }, ["Pod privileged-container"]],
    [{ value: "false" }, []],
    [{}, []],
  ])("take the default of a switch: %j", (parameter, expected) => {
    const object = pod({ containers: [container({ securityContext: { privileged: "${{ROOT}}" } })] });
    const objects = [template([object], { parameters: [{ name: "ROOT", ...parameter }] })];
    expect(aboveInfo(checkObjects(objects, {}, { select: ["privileged-container", "validity"] }))).toEqual(expected);
  });

  it("are judged in the old version, where OpenShift's kinds have no group", () => {
    const config = { ...pod(), kind: "DeploymentConfig", spec: { template: { spec: privilegedPod().spec } } };
    const found = aboveInfo(
      checkObjects([template([config, { ...config, kind: "Route", spec: {} }], { apiVersion: "v1" })]),
    );
    expect(found).toContain("DeploymentConfig privileged-container");
    expect(found.filter((line) => line.endsWith("schema-violation"))).toEqual(["Template schema-violation"]);
  });

  it("have no finding that a parameter or the Template's labels may mend", () => {
    const fields = {
      image: "${IMAGE}",
      readinessProbe: { tcpSocket: { port: "${{PORT}}" } },
      resources: "${{RESOURCES}}",
    };
    const { spec, ...rest } = deployment({ containers: [container(fields)] });
    const object = { ...rest, metadata: { name: "${NAME}-web" }, spec: { ...spec, replicas: "${{REPLICAS}}" } };
    const rules = {
      "image-not-allowed": { allow: ["ghcr.io/*"] },
      "label-missing": { keys: ["app"], kinds: ["Deployment"] },
    };
    const objects = [object, "${{EXTRA}}", { apiVersion: "v1", kind: "${KIND}" }];
    expect(aboveInfo(checkObjects([template(objects, { labels: { app: "web" } })], { rules }))).toEqual([]);
    expect(aboveInfo(checkObjects([template(objects)], { rules }))).toEqual(["Deployment label-missing"]);
  });

  it("keep the faults that no parameter mends", () => {
    const object = pod({ volumes: [{ name: "a", hostPath: { path: "${PATH}" } }] }, { name: "Web_${NAME}" });
    expect(aboveInfo(checkObjects([template([object])]))).toEqual(["Pod name-invalid", "Pod host-path-volume"]);
  });

  it("keep a finding on a variable that is no parameter", () => {
    expect(aboveInfo(checkObjects([template([pod({}, { name: "${NAEM}" })])]))).toEqual(["Pod name-invalid"]);
  });

  it("report a repeated key once", () => {
    const cwd = folderWith({ "t.yaml": text.replace("name: plain", "name: plain\n      name: plain") });
    expect(checkJson(["--select", "schema-violation"], { cwd }).findings).toMatchObject([{ path: "/metadata/name" }]);
  });

  it("are fixed in place", () => {
    const cwd = folderWith({ "t.yaml": text });
    expect(wardpack(["check", "--fix", "--unsafe-fixes", "--select", "privileged-container"], { cwd }).status).toBe(0);
    expect(readFileSync(join(cwd, "t.yaml"), "utf8")).toBe(text.replace("privileged: true", "privileged: false"));
  });

  it("stay inside it for order", () => {
    const { stdout } = wardpack(["order", "t.yaml"], { cwd: folderWith({ "t.yaml": text }) });
    expect(parseAllDocuments(stdout).map((document) => document.toJS())).toEqual([parse(text)]);
  });

  it("are left alone at admission, and by --admission", () => {
    expect(validate(parse(text)).accepted).toBe(true);
    expect(aboveInfo(checkObjects([parse(text)], {}, { admission: true }))).toEqual([]);
  });
});
