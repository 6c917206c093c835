import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";
import { resourceOf } from "../check/crd/fixtures.ts";
import { useOwnHome } from "../remote/servers.ts";
import { CATALOGUE, check, closed, converted, repositoryWith, SIZED, serve, WIDGET_FILE } from "./support.ts";

useOwnHome();

const line = (place) => `# yaml-language-server: $schema=${place}\n`;
const WIDGET = resourceOf({ colour: "red" });
const REFUSED = ["error /spec/colour"];
const declaring = (kind) => ({ ...SIZED, properties: { ...SIZED.properties, kind: { enum: [kind] } } });

describe("a line's schema", () => {
  it.each([
    [WIDGET_FILE, SIZED],
    ["widget-example-v1.json", SIZED],
    ["Widget.schema.json", SIZED],
    ["schema.json", SIZED],
    ["ours.json", declaring("Widget")],
  ])("counts as %s", async (file, schema) => {
    expect((await check({ "app/a.yaml": `---\n${line(`../${file}`)}${WIDGET}`, [file]: schema })).said).toEqual(
      REFUSED,
    );
  });

  it.each([
    ["gadget_v1.json", SIZED],
    ["gadget.json", SIZED],
    ["widget_v2.json", SIZED],
    ["widgetclass_v1.json", SIZED],
    ["other.example.org/widget_v1.json", SIZED],
    ["widget_v1.json", declaring("Gadget")],
    ["widget", closed({ kind: { const: "Widget" }, resources: {} })],
  ])("is not the object's own as %s", async (file, schema) => {
    const results = await check({ "app/a.yaml": line(`../${file}`) + WIDGET, [file]: schema });
    expect(results).toMatchObject({ said: [], errors: [], kindsWithoutSchema: [{ kind: "Widget" }] });
  });

  it("is found in a file with a byte order mark and Windows' line ends", async () => {
    const text = `\uFEFF${line("../widget.json")}${WIDGET}`.replaceAll("\n", "\r\n");
    expect((await check({ "app/a.yaml": text, "widget.json": SIZED })).said).toEqual(REFUSED);
  });

  it("serves neither another file nor another kind, and a line in a block of text serves nothing", async () => {
    const files = {
      "app/a.yaml": `${line("../schema.json")}${resourceOf({ size: 1 })}---\n${resourceOf({ a: 1 }, "Gadget")}`,
      "app/b.yaml": resourceOf({ config: `a: 1\n${line("../widget.json")}` }),
    };
    expect((await check({ ...files, "schema.json": SIZED, "widget.json": SIZED })).said).toEqual([]);
  });

  it("serves the kind of its own document, if its name says nothing", async () => {
    const text = `${resourceOf({ a: 1 }, "Gadget")}---\n${line("../schema.json")}${WIDGET}`;
    expect((await check({ "app/a.yaml": text, "schema.json": SIZED })).said).toEqual(REFUSED);
  });

  it("must lie in the repository, also behind a link", async () => {
    const outside = join(repositoryWith({ "widget.json": SIZED }), "widget.json");
    for (const place of [outside, `file://${outside}`, "../link/widget.json"]) {
      const folder = repositoryWith({ "app/a.yaml": line(place) + WIDGET });
      symlinkSync(join(outside, ".."), join(folder, "link"));
      const skipped = [{ line: 1, reason: expect.stringContaining("outside the repository") }];
      expect(await check(folder)).toMatchObject({ said: [], errors: [], skipped });
    }
  });
});

describe("a line's address", () => {
  it("is fetched only under --allow-remote, and then is in the cache", async () => {
    const { url, requests } = await serve({ [WIDGET_FILE]: SIZED });
    const folder = repositoryWith({ "app/a.yaml": line(`${url}/${WIDGET_FILE}`) + WIDGET });
    expect(await check(folder)).toMatchObject({ said: [], errors: [], skipped: [], mayFetchSchemas: true });
    expect((await check(folder, { allowsRemote: true })).said).toEqual(REFUSED);
    expect((await check(folder)).said).toEqual(REFUSED);
    expect(requests).toEqual([WIDGET_FILE]);
  });

  it.each([
    [404, {}, { errors: [], skipped: [{ line: 1 }] }],
    [403, {}, { errors: [{ line: 1 }] }],
    [403, { [`c/${WIDGET_FILE}`]: SIZED }, { errors: [], skipped: [{ line: 1 }], said: ["warning /spec/colour"] }],
  ])("that gives %i fails the run only if a download leaves the object unchecked", async (status, more, expected) => {
    const { url } = await serve({ [WIDGET_FILE]: status });
    const files = { "app/a.yaml": line(`${url}/${WIDGET_FILE}`) + WIDGET, "c/a": "", ...more };
    const settings = { repositories: { [CATALOGUE]: "c" } };
    expect(await check({ ...files, "wardpack.yaml": settings }, { allowsRemote: true })).toMatchObject(expected);
  });

  it("is not held against a chart's values, whose schema is not even fetched", async () => {
    const served = {};
    const { url, requests } = await serve(served);
    served["helmrelease-helm-v1.schema.json"] = converted(
      closed({ interval: {}, values: { $ref: `${url}/values.json` } }),
    );
    const release = resourceOf({ intervall: 1, newer: 1, values: { a: 1 } }, "HelmRelease", "helm.example.com");
    const { said } = await check(
      { "app/a.yaml": line(`${url}/helmrelease-helm-v1.schema.json`) + release },
      { allowsRemote: true },
    );
    expect([said, requests]).toEqual([["error /spec/intervall", "warning /spec/newer"], Object.keys(served)]);
  });
});

describeUnless([missingPrograms("kustomize")], "a line in the source of a rendering", () => {
  it("counts through Kustomize", async () => {
    const files = {
      "app/kustomization.yaml": "namePrefix: a-\nresources: [a.yaml]",
      "app/a.yaml": line("../schema.json") + WIDGET,
    };
    const { places, findings } = await check({ ...files, "schema.json": SIZED });
    expect([places, findings[0].object.name]).toEqual([["app/a.yaml:7"], "a-sample"]);
  });
});
