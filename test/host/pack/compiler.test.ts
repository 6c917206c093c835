import { createHash } from "node:crypto";
import { appendFileSync, cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "@bytecodealliance/jco";
import { describe, expect, it } from "vitest";
import { packageRoot, packFolder } from "../../../host/installation.ts";
import { buildModule } from "../../../host/pack/compiler/build.ts";
import { integrityOf } from "../../../host/pack/compiler/integrity.ts";
import { readPolicies, readRules } from "../../../host/pack/compiler/pack.ts";
import { readRuleHeader } from "../../../host/pack/compiler/rule-header.ts";
import { reasonUnfitForKubewarden } from "../../../host/pack/compiler/wasm-sections.ts";
import { PolicyModule, packModuleNames } from "../../../host/runtime/module.ts";
import { METADATA_SECTION } from "../../../host/runtime/sections.ts";
import { folderWith, wardpack } from "../../support/cli.ts";

const RULE = `/**
 * Finds pods with a host name.
 *
 * It clashes.
 *
 * @severity error
 * @mend Remove it.
 * @exempt Never.
 */
import { Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  if (pod.spec.has("hostname")) report.add(pod.spec.get("hostname"), "hostname is set").help("remove it");
}
`;
const CASES = `pass: [{ name: unset, pod: {} }]
fail: [{ name: set, pod: { hostname: a }, findings: [{ at: /hostname, message: hostname is set }] }]
`;

/** A pack of one rule that holds a copy of the SDK, as wardpack's own does. */
function packWith(files: Record<string, string>) {
  const root = folderWith({
    "package.json": '{"name": "own", "version": "1.0.0"}',
    "policies/own/policy.yaml": "description: Ours.\nrules: [own]\n",
    "assembly/rules/own/hostname-set.ts": RULE,
    "test/rules/own/hostname-set.yaml": CASES,
    ...files,
  });
  cpSync(join(packageRoot, "assembly"), join(root, "assembly"), {
    recursive: true,
    filter: (path) => !path.endsWith("rules"),
  });
  return root;
}

describe("the built pack", () => {
  it("has the hash of every other file in integrity.json", () => {
    const files = readdirSync(packFolder, { recursive: true, encoding: "utf8" }).filter(
      (file) => !file.startsWith(".") && file !== "integrity.json" && statSync(join(packFolder, file)).isFile(),
    );
    const hashes = files.map((file) => [
      file,
      createHash("sha256")
        .update(readFileSync(join(packFolder, file)))
        .digest("hex"),
    ]);
    expect(JSON.parse(readFileSync(join(packFolder, "integrity.json"), "utf8")).artifacts).toEqual(
      Object.fromEntries(hashes),
    );
  });

  it("sorts by bytes for the composite hash", () => {
    const { artifacts, composite } = integrityOf(new Map(Object.entries({ "a.wasm": "a", "B.wasm": "b" })));
    expect(Object.keys(artifacts)).toEqual(["B.wasm", "a.wasm"]);
    expect(composite).toBe("bf564470061e23af5a11965bc609b8f282f227cbd2a341166d600770ff75c296");
  });

  it.each(packModuleNames())("gives %s metadata that the audit scanner can use", (name) => {
    const { rules, ...metadata } = PolicyModule.load(name).section(METADATA_SECTION);
    expect(metadata).toMatchObject({ protocolVersion: "v1", mutating: false, executionMode: "kubewarden-wapc" });
    expect(rules.length).toBeGreaterThan(0);
    expect(JSON.stringify(rules)).not.toContain("*");
  });

  it("asks for ephemeral containers, and for an operator's kinds only in its own module", () => {
    const resources = (name: string) =>
      PolicyModule.load(name)
        .section(METADATA_SECTION)
        .rules.flatMap((rule) => rule.resources);
    expect(resources("kuberay")).toEqual(["rayclusters", "raycronjobs", "rayjobs", "rayservices"]);
    expect(resources("pod-security")).toEqual(expect.arrayContaining(["pods", "cronjobs", "pods/ephemeralcontainers"]));
    expect(resources("all")).not.toContain("rayclusters");
  });
});

describe("wardpack build", () => {
  it("gives the same bytes in another folder, and from its cache until a source changes", () => {
    const root = folderWith({});
    for (const path of ["package.json", "assembly", "test/rules", "policies/nats"]) {
      cpSync(join(packageRoot, path), join(root, path), { recursive: true });
    }
    for (const ending of [/KB\n$/, /KB {2}\(cached\)\n$/]) {
      expect(wardpack(["build", root])).toMatchObject({ status: 0, stdout: expect.stringMatching(ending) });
      for (const file of ["nats.wasm", "nats/metadata.yml", "nats/README.md", "nats/artifacthub-pkg.yml"]) {
        expect(readFileSync(join(root, "build", file)).equals(readFileSync(join(packFolder, file))), file).toBe(true);
      }
      writeFileSync(join(root, "build/nats.wasm"), "damaged");
    }
    appendFileSync(join(root, "assembly/memory/arena.ts"), "}");
    expect(wardpack(["build", root])).toMatchObject({ status: 2, stderr: expect.stringContaining("arena.ts") });
  });

  it("refuses an import outside wapc", async () => {
    const root = packWith({ "assembly/rules/own/hostname-set.ts": RULE.replace("  if (", '  trace("here");\n  if (') });
    const [policy] = readPolicies(root, readRules(root));
    await expect(buildModule(root, policy, "draft")).rejects.toThrow("it imports env.trace");
  });

  it.each([
    [
      "a rule without cases",
      { "assembly/rules/own/second.ts": RULE },
      "second.ts has no cases; write them in test/rules/own/second.yaml",
    ],
    [
      "a compile error",
      { "assembly/rules/own/hostname-set.ts": RULE.replace("pod.spec.has", "pod.spek.has") },
      "hostname-set.ts:13:11: Property 'spek'",
    ],
    [
      "an unknown rule",
      { "policies/own/policy.yaml": "description: a\nrules: [hostname-sat]\n" },
      'did you mean "hostname-set"?',
    ],
  ])("fails on %s, and writes nothing", (_name, files, error) => {
    const root = packWith(files);
    expect(wardpack(["build", root])).toMatchObject({ status: 2, stderr: expect.stringContaining(error) });
    expect(readdirSync(root)).not.toContain("build");
  });

  it("knows a start section", async () => {
    expect(reasonUnfitForKubewarden(await parse("(module (func $f) (start $f))"))).toContain("start section");
    expect(reasonUnfitForKubewarden(await parse('(module (func (export "_start")))'))).toBeUndefined();
  });
});

describe("wardpack test", () => {
  it("runs a rule's cases, and fails when one does not hold", () => {
    const cwd = packWith({ "test/rules/own/hostname-set.yaml": CASES.replace("at: /hostname", "at: /name") });
    expect(wardpack(["test", "hostname-set"], { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/expected\s+\/name.*found\s+\/hostname.*\n1 passed, 1 failed\n$/s),
    });
  });
});

describe("a rule's header", () => {
  it.each([
    ["@severity error", "@severty error", 'a.ts:6: @severty: unknown tag; did you mean "severity"?'],
    ["@severity error", "@severity fatal", "a.ts:6: @severity: expected off"],
    [" * @exempt Never.\n", "", "the header has no @exempt"],
    [
      "@mend",
      "@kinds Deployment\n * @mend",
      'a.ts:7: @kinds: unknown kind "Deployment"; did you mean "apps/Deployment"?',
    ],
    ["@mend", "@fix unsafe\n * @mend", '"unsafe" and the reason'],
    ["@mend", "@param {list} names Some.\n * @mend", "@param: expected {type}"],
    ["@mend", "@param {string[]} names Some.\n * @needs name\n * @mend", 'is called "name"; did you mean "names"?'],
    ["@mend", "@param {integer} kinds Some.\n * @narrowed-by kinds\n * @mend", "no @param {string[]} above it"],
    ["@mend", "@configmap-text KEY\n * @mend", "expected 8 to 20 ASCII characters"],
    ["@mend", "@kinds workloads\n * @scale workloads\n * @mend", '"workloads" is not a single kind'],
    ["@mend", "@kinds apps/Deployment\n * @scale apps/Deployment below min\n * @mend", 'is called "min"'],
    ["pod: Pod", "object: Resource", "the header has no @kinds"],
    [" * It clashes.\n", "", "why it matters"],
  ])("is refused with %j as %j", (from, to, error) => {
    expect(() => readRuleHeader("assembly/rules/own/a.ts", RULE.replace(from, to))).toThrow(error);
  });
});
