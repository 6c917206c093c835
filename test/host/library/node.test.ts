/** The options that name files. */
import { join } from "node:path";
import { expect, it } from "vitest";
import { loadPack, SettingsError } from "../../../dist/library.js";
import { packFolder } from "../../../host/installation.ts";
import { folderWith, wardpack } from "../../support/cli.ts";
import { foreignPolicy, replying } from "../../support/foreign-policy.ts";
import { configMap, ifBad, PICKY } from "../runtime/foreign/folder.ts";
import { BAD_PATTERN, CRD, commandReport, FAULTY, read, rulesOf, sourcesOf } from "./support.ts";

it("reads a wardpack.yaml as the command does, with its CRDs, ignores and baseline", async () => {
  const settings = "failOn: warning\ncrds: [crds]\nignores: [{ paths: [vendor], reason: not ours }]\n";
  const folder = folderWith({
    "wardpack.yaml": `${settings}baseline: known.json\n`,
    "first.yaml": settings,
    "crds/backup.yaml": CRD,
    "backup.yaml": BAD_PATTERN,
    "old.yaml": FAULTY,
    "vendor/web.yaml": FAULTY.replace("name: web", "name: theirs"),
  });
  wardpack(["check", "--config", "first.yaml", "--write-baseline", "known.json", "old.yaml"], { cwd: folder });
  const config = join(folder, "wardpack.yaml");
  const files = ["backup.yaml", "old.yaml", "vendor/web.yaml"].map((file) => join(folder, file));

  const report = await (await loadPack({ config })).check(sourcesOf("", files));
  expect(report).toEqual(commandReport(["--config", config, ...files]));
  expect(rulesOf(report)).toEqual(["schema-violation"]);
  expect(new Set(report.hidden.map(({ hiddenBy }) => hiddenBy))).toEqual(new Set(["baseline", "path"]));
  expect((await (await loadPack({ config, admission: true })).check(sourcesOf("", files))).hidden).toEqual([]);
});

it("takes a folder of CRDs", async () => {
  const pack = await loadPack({ crds: [folderWith({ "backup.yaml": CRD })] });
  expect(rulesOf(await pack.check(BAD_PATTERN))).toEqual(["schema-violation"]);
});

it("runs chosen modules, and gives each its part of the settings", async () => {
  const policies = ["pod-security", join(packFolder, "kuberay.wasm")];
  const pack = await loadPack({ policies, settings: { rules: { "privileged-container": "info" } } });
  const { findings } = await pack.check([FAULTY, read("examples/faulty/ray-cluster.yaml")]);
  expect(findings).toContainEqual(expect.objectContaining({ rule: "privileged-container", severity: "info" }));
  expect(findings.some(({ rule }) => rule.startsWith("ray-"))).toBe(true);
  expect([...rulesOf({ findings }), ...pack.rules.map(({ name }) => name)]).not.toContain("image-tag-latest");
});

it("runs the foreign policies that wardpack.yaml lists, and outlives one that traps", async () => {
  const folder = folderWith({
    "wardpack.yaml": "policies: [picky.wasm]",
    "picky.wasm": foreignPolicy(PICKY),
    "traps.wasm": foreignPolicy({ validate: ifBad(() => "(unreachable)") }),
  });
  const [good, bad] = [configMap("shop/good"), configMap("shop/bad")];
  const picky = await loadPack({ config: join(folder, "wardpack.yaml") });
  expect(await picky.checkObjects([good, bad])).toMatchObject({
    passed: false,
    findings: [{ rule: "picky", file: "objects[1]" }],
  });
  const traps = await loadPack({ policies: [join(folder, "traps.wasm")] });
  expect(await traps.checkObjects(bad)).toMatchObject({
    passed: false,
    errors: [{ message: expect.stringContaining("traps") }],
  });
  expect(await traps.checkObjects(good)).toMatchObject({ passed: true });
});

it("refuses a foreign policy that refuses its settings", async () => {
  const validateSettings = (text) => replying(text, { valid: false, message: "name a registry" });
  const folder = folderWith({ "picky.wasm": foreignPolicy({ ...PICKY, validateSettings }) });
  await expect(loadPack({ policies: [join(folder, "picky.wasm")] })).rejects.toThrow("name a registry");
});

it("names the line of a fault in wardpack.yaml", async () => {
  const config = join(folderWith({ "wardpack.yaml": "\nfailOn: sometimes\n" }), "wardpack.yaml");
  await expect(loadPack({ config })).rejects.toThrow(`${config}:2:`);
});

it.each([
  [{ config: "missing.yaml" }, "cannot read missing.yaml: no such file or folder"],
  [{ config: "wardpack.yaml", settings: {} }, "give either config or settings, not both"],
  [{ config: "-" }, "config: expected the path"],
  [{ crds: ["missing"] }, "missing: "],
  [{ crds: ["file:///crds"] }, "crds: expected a list of paths"],
  [{ policies: [] }, "policies: expected a list of one or more modules"],
  [{ policies: ["kuberai"] }, 'did you mean "kuberay"?'],
])("refuses %j", async (options, message) => {
  const error = await loadPack(options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SettingsError);
  expect(error.message).toContain(message);
});
