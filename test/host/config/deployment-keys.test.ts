import { join } from "node:path";
import { Ajv } from "ajv";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { loadConfig } from "../../../host/config/config.ts";
import { DiskModules } from "../../../host/modules/loader.ts";
import { settingsSchema } from "../../../host/pack/compiler/settings-schema.ts";
import { Disk } from "../../../host/system/disk.ts";
import { folderWith } from "../../support/cli.ts";

const reader = new DiskModules().newReader();
const load = (text: string) => loadConfig(new Disk(), join(folderWith({ "w.yaml": text }), "w.yaml"), reader);
const fitsSchema = new Ajv({ strict: false }).compile({ ...settingsSchema([]), else: {} });

describe("the settings for deployments", () => {
  it("take a variable's name and value as they were typed", async () => {
    const typed = { A: "1.10", B: "yes", C: "0755", D: "1e3", E: "12345678901234567890", F: "False", N: "3", ON: "x" };
    const text = `variables:\n${Object.entries(typed)
      .map(([name, value]) => `  ${name}: ${value} # note\r\n`)
      .join("")}`;
    expect(Object.fromEntries((await load(text)).variables)).toEqual(typed);
    expect(fitsSchema(parse(text))).toBe(true);
  });

  it("take API versions and entries of unrendered", async () => {
    const text = "apiVersions: [a.io/v1, a.io/v1/Thing]\nunrendered: [{kinds: [Bucket], reason: it is private}]";
    expect(await load(text)).toMatchObject({
      apiVersions: ["a.io/v1", "a.io/v1/Thing"],
      unrendered: [{ kinds: ["Bucket"], reason: "it is private" }],
    });
    expect(fitsSchema(parse(text))).toBe(true);
  });

  it("take clusters, and tell an empty list from none", async () => {
    const text = "clusters: [{name: a, server: b, labels: {tier: web}}]";
    const labels = { tier: "web", "argocd.argoproj.io/secret-type": "cluster" };
    expect((await load(text)).clusters).toEqual([{ name: "a", server: "b", labels, annotations: {} }]);
    expect(fitsSchema(parse(text))).toBe(true);
    expect([(await load("clusters: []")).clusters, (await load("clusters:")).clusters]).toEqual([[], undefined]);
    await expect(load("clusters: [{name: a, server: b}, {name: a, server: c}]")).rejects.toThrow('"a" is repeated');
  });

  it.each([
    ["variables: [A]", "expected a map from names to values"],
    ["variables: {a.b: c}", "only letters, digits and underscores"],
    ["variables: {A: }", 'A: expected text; put the value in quotes, or write ""'],
    ["variables: {A: [b]}", "A: expected text"],
    ["apiVersions: a.io/v1", "expected a list"],
    ['apiVersions: ["a.io/v1, b.io/v1"]', "expected one version"],
    ["clusters: {a: b}", "expected a list of entries with a name and a server"],
    ["clusters: [{name: a}]", "give the cluster's server"],
    ["clusters: [{name: a, server: b, labels: {live: true}}]", "live: expected text; put the value in quotes"],
    ["clusters: [{name: a, server: b, label: {}}]", 'unknown key "label"'],
    ["unrendered: {names: [a]}", "expected a list of entries"],
    ["unrendered: [{names: [a]}]", "give a reason"],
    ['unrendered: [{names: [a], reason: " "}]', "give a reason"],
    ["unrendered: [{reason: r}]", "give kinds, namespaces, names, paths or causes"],
    ["unrendered: [{causes: [offline], reason: r}]", "causes: expected any of remote, plugin, live"],
    ["unrendered: [{kinds: [A], names: , reason: r}]", "names: expected a list"],
    ["unrendered: [{kinds: [A], name: [a], reason: r}]", 'unknown key "name"; did you mean'],
  ])("refuse %s at its line", async (text, message) => {
    const error = await load(text).catch((thrown) => thrown);
    expect(error.message).toMatch(/w\.yaml:1:\d+: /);
    expect(error.message).toContain(message);
    expect(fitsSchema(parse(text))).toBe(false);
  });
});
