/** What the two exports have in common. */
import { runInNewContext } from "node:vm";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { wardpack } from "../../support/cli.ts";
import { BAD_PATTERN, BAD_RULE, CRD, EXPORTS, FAULTY, rulesOf, SOUND } from "./support.ts";

const configMap = (data: unknown) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" }, data });

describe.each(EXPORTS)("%s", (_name, api) => {
  const { loadPack, SettingsError } = api;
  const check = async (manifests, options?) => (await loadPack(options)).check(manifests);
  const checkObjects = async (objects, options?) => (await loadPack(options)).checkObjects(objects);

  it("exports no more than is promised", async () => {
    expect(Object.keys(api).sort()).toEqual(["SettingsError", "loadPack"]);
    expect(Object.keys(await loadPack()).sort()).toEqual(["check", "checkObjects", "rules"]);
  });

  it("lists the rules as the command does", async () => {
    expect((await loadPack()).rules).toEqual(JSON.parse(wardpack(["rules", "--format", "json"]).stdout));
  });

  describe("check", () => {
    it("gives findings with lines, and a verdict", async () => {
      const { passed, findings } = await check({ file: "web.yaml", text: FAULTY });
      expect(passed).toBe(false);
      expect(findings.filter(({ severity }) => severity === "error")).toMatchObject([
        { rule: "privileged-container", file: "web.yaml", line: 19, column: 25, endLine: 19, endColumn: 29 },
      ]);
      expect(await check(SOUND)).toMatchObject({ passed: true, findings: [], errors: [] });
    });

    it.each([
      ["CRLF", FAULTY.replaceAll("\n", "\r\n")],
      ["a byte order mark", `\ufeff${FAULTY}`],
      ["UTF-16", Buffer.from(`\ufeff${FAULTY}`, "utf16le").swap16()],
      ["bytes that are not UTF-8", Buffer.from(`${FAULTY}# caf\xe9\n`, "latin1")],
      ["a part of a buffer", new Uint8Array(Buffer.from(`[[[${FAULTY}`)).subarray(3)],
    ])("reads %s, and leaves the caller's bytes alone", async (_form, text) => {
      const before = Buffer.from(text);
      expect(await check({ file: "<text>", text })).toEqual(await check(FAULTY));
      expect(Buffer.from(text)).toEqual(before);
    });

    it.each([
      ["nothing", "", "found no Kubernetes object"],
      ["no texts", [], "found no Kubernetes object"],
      ["a path in place of its text", "deploy/web.yaml", "found no Kubernetes object"],
      ["broken YAML beside sound", [SOUND, "kind: [Pod"], "this bracket is never closed"],
      ["half a manifest", [SOUND, "apiVersion: v1\nmetadata: { name: a }"], /kind/],
      ["a template", "apiVersion: v1\nkind: Pod\n{{- if .Values.x }}\n", /unrendered template/],
    ])("never passes %s", async (_what, manifests, message) => {
      const { passed, errors } = await check(manifests, { settings: { failOn: "never" } });
      expect(passed).toBe(false);
      expect(errors.map((error) => error.message)).toEqual([expect.stringMatching(message)]);
    });

    it.each([[undefined], [{ kind: "Pod" }], [Buffer.from(SOUND)], [[SOUND, null]], [{ file: "a", text: 1 }]])(
      "refuses an argument of the wrong type: %#",
      (given) => expect(check(given)).rejects.toThrow(/^check takes a string/),
    );

    it("refuses two texts of one name", async () => {
      const sources = [SOUND, FAULTY].map((text) => ({ file: "a", text }));
      await expect(check(sources)).rejects.toThrow('two texts called "a"');
    });

    it("honours ignore comments, unless it judges as the cluster will", async () => {
      const text = FAULTY.replace("privileged: true", "$& # wardpack-ignore privileged-container -- a driver");
      expect(await check(text)).toMatchObject({
        passed: true,
        hidden: [{ rule: "privileged-container", hiddenBy: "comment", reason: "a driver", deniedAtAdmission: true }],
      });
      expect(await check(text, { admission: true })).toMatchObject({ passed: false, hidden: [] });
    });

    it("keeps calls that overlap apart", async () => {
      const pack = await loadPack();
      // A tag needs the slower reader, for which a run waits halfway.
      const texts = [FAULTY, SOUND, "{", FAULTY.replace("name: web", "name: !!str tagged")];
      const expected = [];
      for (const text of texts) expected.push(await pack.check(text));
      const many = Array.from({ length: 40 }, (_, index) => index % texts.length);
      expect(await Promise.all(many.map((index) => pack.check(texts[index])))).toEqual(many.map((i) => expected[i]));
    });
  });

  describe("checkObjects", () => {
    it("finds what check finds in the text", async () => {
      const faults = ({ findings }) => findings.map(({ rule, path, message }) => [rule, path, message]).sort();
      const report = await checkObjects([configMap({}), parse(FAULTY)]);
      expect(faults(report)).toEqual(faults(await check(FAULTY)));
      expect(report).toMatchObject({ passed: false, summary: { objects: 2 } });
      expect(report.findings[0].file).toBe("objects[1]");
    });

    it("takes undefined, toJSON, BigInt, shared parts and another realm's objects", async () => {
      const deployment = parse(FAULTY);
      const { spec } = deployment;
      spec.template.spec.containers[0].securityContext = { toJSON: () => ({ privileged: undefined }) };
      spec.template.metadata.labels = spec.selector.matchLabels;
      spec.template.metadata.annotations = runInNewContext("({ built: new Date(0) })");
      spec.replicas = 3n;
      expect(await checkObjects(deployment)).toMatchObject({ passed: true, errors: [] });
      spec.replicas = 2n ** 40n;
      expect((await checkObjects(deployment)).findings).toContainEqual(
        expect.objectContaining({ severity: "error", path: "/spec/replicas" }),
      );
    });

    it("judges an object as it was when it was passed", async () => {
      const deployment = parse(FAULTY);
      const report = (await loadPack()).checkObjects(deployment);
      deployment.spec.template.spec.containers = [];
      expect(rulesOf(await report)).toContain("privileged-container");
    });

    const cyclic = configMap({});
    cyclic.data["a/b"] = cyclic;
    const deep = Array.from({ length: 20_000 }).reduce((inner) => [inner], []);
    it.each([
      [cyclic, "/data/a~1b refers to an object that holds it"],
      [{}, "it has no apiVersion and no kind"],
      [{ apiVersion: "v1", kind: undefined }, "it has no kind"],
      [undefined, "it is empty, not an object"],
      [FAULTY, "it is a string, not an object"],
      [[configMap({})], "it is a list, not an object"],
      [configMap(new Map()), "/data has the type Map, which JSON lacks"],
      [Promise.resolve(), "it has the type Promise, which JSON lacks"],
      [configMap({ a: () => "" }), "/data/a is a function"],
      [configMap({ a: Number.NaN }), "/data/a is NaN"],
      [configMap({ a: Buffer.from("secret") }), "/data/a is binary data; write it as base64"],
      [configMap({ a: { __pulumiOutput: true } }), "/data/a is a Pulumi Output; check the object inside apply()"],
      [{ toJson: () => ({}) }, "it is not a plain object; pass what its toJson() gives"],
      [configMap(deep), "it is nested deeper than the limit of 256 levels"],
    ])("reports what it cannot write, and checks the rest: %#", async (object, why) => {
      expect(await checkObjects([configMap({}), object])).toMatchObject({
        passed: false,
        errors: [{ file: "objects[1]", message: `cannot read it: ${why}` }],
        summary: { objects: 1 },
      });
    });
  });

  describe("options", () => {
    it.each([[{ rules: { "privileged-container": "off" } }], ["rules:\n  privileged-container: off\n"]])(
      "takes the settings %j",
      async (settings) => expect(await check(FAULTY, { settings })).toMatchObject({ passed: true }),
    );

    it("selects and ignores", async () => {
      const options = { select: ["privileged-container", "kube-linter:latest-tag"], ignore: ["privileged-container"] };
      expect(rulesOf(await check(FAULTY, options))).toEqual(["image-tag-latest"]);
    });

    it("evaluates the patterns and the CEL of CRDs", async () => {
      const { findings, skipped } = await check([BAD_PATTERN, BAD_RULE], { crds: [{ file: "crd.yaml", text: CRD }] });
      expect(skipped).toEqual([]);
      expect(findings.map(({ message }) => message)).toEqual([
        'spec.bucket does not match the pattern "^[a-z0-9-]+$"',
        "spec breaks a rule of the CRD: keepAtLeast is above keepAtMost",
      ]);
    });

    it.each([
      [{ settings: { failon: "never" } }, 'failon: unknown key "failon"; did you mean "failOn"?'],
      [{ settings: "# ours\nfailon: never" }, 'settings:2:1: failon: unknown key "failon"; did you mean "failOn"?'],
      [{ settings: "a: 1\nb: 2" }, /^settings:1:1: .*\nsettings:2:1: /],
      [{ settings: "rules: [" }, /^settings:1:\d+: /],
      [{ settings: "wardpack.yaml" }, "settings:1:1: expected a map of settings"],
      [{ settings: { exclude: [] } }, /^exclude: this key is about files/],
      [{ settings: { rules: new Map() } }, "settings: /rules has the type Map, which JSON lacks"],
      [{ select: ["host-pit"] }, 'unknown rule "host-pit"; did you mean "host-pid"?'],
      [{ select: "host-pid" }, "select: expected a list of rule names"],
      [{ setting: {} }, 'unknown option "setting"; did you mean "settings"?'],
      [{ crds: [{ file: "a.yaml", text: SOUND }] }, "a.yaml: found no CustomResourceDefinition in it"],
      [null, "loadPack takes an object of options"],
    ])("refuses %j", async (options, message) => {
      const error = await loadPack(options).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(SettingsError);
      expect(error.message).toEqual(typeof message === "string" ? message : expect.stringMatching(message));
    });
  });
});
