import { describe, expect, it } from "vitest";
import { checkJson, wardpack } from "../../support/cli.ts";
import { crdOf, resourceOf } from "../check/crd/fixtures.ts";
import { basic, useOwnHome } from "../remote/servers.ts";
import { check, closed, converted, LAYOUT, repositoryWith, SIZED, serve, WIDGET_FILE } from "./support.ts";

useOwnHome();

const APP = { "app/widget.yaml": resourceOf({ colour: "red" }) };
const REFUSED = ["error /spec/colour"];
const LENIENT = converted({});

describe("a location on the disk", () => {
  it.each([
    [`s/${LAYOUT}`, `s/${WIDGET_FILE}`],
    ["s/{{ .ResourceKind }}{{ .KindSuffix }}.json", "s/widget-example-v1.json"],
    ["s/ {{- .ResourceKind -}} .json", "s/widget.json"],
    ["s/{{.NormalizedKubernetesVersion}}{{.StrictSuffix}}/{{.ResourceKind}}.json", "s/master-strict/widget.json"],
    ["s", "s/master-standalone-strict/widget-example-v1.json"],
    ["s/", "s/master-standalone/widget-example-v1.json"],
    ["a #1%", `a #1%/${WIDGET_FILE}`],
    ["one.json", "one.json"],
  ])("%s finds %s", async (location, file) => {
    const results = await check({ ...APP, [file]: SIZED }, { locations: [location] });
    expect(results).toMatchObject({ said: REFUSED, errors: [], kindsWithoutSchema: [] });
  });

  it.each([
    ["1.30", "v1.30.0"],
    ["v1.30.2-eks", "v1.30.2"],
  ])("prefers the strict schema of %s", async (version, folder) => {
    const schemas = Object.fromEntries(
      [`${folder}-standalone`, "master-standalone-strict", `${folder}-standalone-strict`].map((name, index) => [
        `s/${name}/widget-example-v1.json`,
        index === 2 ? SIZED : LENIENT,
      ]),
    );
    const settings = { kubernetesVersion: version, schemaLocations: ["../s"] };
    expect((await check({ ...APP, ...schemas, "app/wardpack.yaml": settings })).said).toEqual(REFUSED);
  });

  it("takes the first that has the kind, and a flag's before a setting's", async () => {
    const files = { ...APP, "none/a": "", [`a/${WIDGET_FILE}`]: SIZED, [`b/${WIDGET_FILE}`]: LENIENT };
    const folder = repositoryWith({ ...files, "wardpack.yaml": { schemaLocations: ["b"] } });
    expect((await check(folder, { locations: ["default", "none", "a"] })).said).toEqual(REFUSED);
    expect((await check(folder)).said).toEqual([]);
  });

  it("gives way to a CRD of the input", async () => {
    const crd = crdOf({ type: "object", properties: { colour: { type: "string" } } });
    expect(
      (await check({ ...APP, "app/crd.yaml": crd, [`s/${WIDGET_FILE}`]: SIZED }, { locations: ["s"] })).said,
    ).toEqual([]);
  });

  it("is asked about built-in kinds unless `default` comes first, and the tables still count", async () => {
    const map = (name, more) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name }, ...more });
    const schema = closed({ data: { type: "object" } }, { required: ["data"] });
    const folder = repositoryWith({
      "app/a.json": map("a"),
      "app/b.json": map("b", { dat: {} }),
      "s/configmap.json": schema,
    });
    const location = "s/{{.ResourceKind}}.json";
    expect((await check(folder, { locations: [location, "default"] })).said).toEqual(["error /data", "error /dat"]);
    expect((await check(folder, { locations: ["default", location] })).said).toEqual(["error /dat"]);
  });

  it("refuses a version that it lacks of a kind that it has, where its names tell the group", async () => {
    const files = {
      "app/a.yaml": resourceOf({}).replace("/v1", "/v9"),
      "s/example.com/widget_v2beta3.json": SIZED,
      "s/widget_v1.json": SIZED,
    };
    const { findings } = await check(files, { locations: ["s"] });
    expect(findings).toMatchObject([
      { severity: "error", line: 1, help: expect.stringContaining("example.com/v2beta3") },
    ]);
    expect((await check(files, { locations: ["s/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"] })).said).toEqual([]);
  });

  it.each([`shemas/${LAYOUT}`, "shemas", "shemas.json"])("is an error if %s does not exist", async (location) => {
    const { errors } = await check(APP, { locations: [location] });
    expect(errors).toMatchObject([{ file: expect.stringMatching(/shemas(\.json)?$/) }]);
  });

  it("satisfies schema-missing", async () => {
    const files = { ...APP, "app/gadget.yaml": resourceOf({}, "Gadget"), [`s/${WIDGET_FILE}`]: SIZED };
    expect((await check(files, { locations: ["s"], select: ["schema-missing"] })).places).toEqual([
      "app/gadget.yaml:2",
    ]);
  });
});

describe("a location on the web", () => {
  it("needs no --allow-remote in a flag, and gets the login in its address", async () => {
    const { url, requests, logins } = await serve({ [WIDGET_FILE]: SIZED });
    const results = await check(APP, { locations: ["default", `${url.replace("//", "//ci:hush@")}/${LAYOUT}`] });
    expect([results.said, requests, logins]).toEqual([REFUSED, [WIDGET_FILE], [basic("ci:hush")]]);
  });

  it("needs it in a setting, once", async () => {
    const { url, requests } = await serve({ [WIDGET_FILE]: SIZED });
    const settings = { schemaLocations: ["default", `${url}/${LAYOUT}`] };
    const folder = repositoryWith({ ...APP, "app/gadget.yaml": resourceOf({}, "Gadget"), "wardpack.yaml": settings });
    expect((await check(folder)).errors).toMatchObject([{ message: expect.stringContaining("add --allow-remote") }]);
    expect(requests).toEqual([]);
    expect(await check(folder, { allowsRemote: true })).toMatchObject({ said: REFUSED, errors: [] });
    requests.length = 0;
    expect(await check(folder)).toMatchObject({ said: REFUSED, errors: [], kindsWithoutSchema: [{ kind: "Gadget" }] });
    expect(requests).toEqual([]);
  });

  it("does not lend a flag's permission to a mirror, or to a reference to another server", async () => {
    const other = await serve({ [WIDGET_FILE]: SIZED });
    const { url } = await serve({ [WIDGET_FILE]: { $ref: `${other.url}/${WIDGET_FILE}` } });
    for (const settings of [{}, { repositories: { [url]: other.url } }]) {
      const { errors } = await check({ ...APP, "wardpack.yaml": settings }, { locations: [`${url}/${LAYOUT}`] });
      expect(errors).toMatchObject([{ message: expect.stringContaining("add --allow-remote") }]);
    }
    expect(other.requests).toEqual([]);
  });

  it("finds other versions without an index, and takes a web page for no file", async () => {
    const { url } = await serve({ [WIDGET_FILE]: "<!DOCTYPE html>", "example.com/widget_v1beta1.json": SIZED });
    expect(await check(APP, { locations: [`${url}/${LAYOUT}`] })).toMatchObject({
      said: ["error /apiVersion"],
      errors: [],
    });
  });

  it("is an error if it fails, which shows no password or token", async () => {
    const { url } = await serve({ [`${WIDGET_FILE}?token=hush`]: 403 });
    const { errors } = await check(APP, { locations: [`${url.replace("//", "//ci:hush@")}/${LAYOUT}?token=hush`] });
    expect(errors).toMatchObject([{ file: `${url}/${WIDGET_FILE}`, message: expect.stringContaining("403") }]);
    expect(JSON.stringify(errors)).not.toContain("hush");
  });

  it("may not refer to a local file", async () => {
    const folder = repositoryWith({ ...APP, "own.json": SIZED });
    const { url } = await serve({ [WIDGET_FILE]: { $ref: `file://${folder}/own.json` } });
    expect((await check(folder, { locations: [url] })).errors).toMatchObject([
      { message: expect.stringContaining("local file") },
    ]);
  });
});

describe("the command", () => {
  it("takes --schema-location", () => {
    const cwd = repositoryWith({ ...APP, [`s/${WIDGET_FILE}`]: SIZED });
    const report = checkJson(["app", "--schema-location", "default", "--schema-location", `s/${LAYOUT}`], { cwd });
    expect(report).toMatchObject({ status: 1, findings: [{ path: "/spec/colour" }] });
  });

  it("refuses a bad template in a flag or a setting", () => {
    const cwd = repositoryWith({ ...APP, "bad.txt": "schemaLocations:\n- '{{if .Group}}'\n" });
    const flagged = wardpack(["check", "--schema-location", "{{.ResourceKnd}}.json"], { cwd });
    expect(flagged).toMatchObject({ status: 2, stderr: expect.stringContaining('"ResourceKind"') });
    const set = wardpack(["check", "--config", "bad.txt"], { cwd });
    expect(set).toMatchObject({ status: 2, stderr: expect.stringMatching(/bad.txt:2.*only variables/) });
  });

  it("says how many objects had no schema, and how to get one", () => {
    const cwd = repositoryWith({ ...APP, "app/crd.yaml": crdOf({ type: "object" }, "Gadget") });
    expect(wardpack(["check"], { cwd }).stdout).toMatch(/in 1 of 2 objects; --allow-remote looks/);
    expect(wardpack(["check", "--schema-location=default"], { cwd }).stdout).toMatch(/in 1 of 2 objects; --crd or/);
  });
});
