import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { addDocuments } from "../../host/document/parse.ts";
import { packageRoot } from "../../host/installation.ts";
import { checkedObjects } from "../../host/model/checker.ts";
import { formatTable, parseTable } from "../../host/pack/compiler/schema-table.ts";
import { Checker } from "../../host/runtime/checker.ts";
import { checkJson, folderWith, wardpack } from "../support/cli.ts";
import { allModule, checkObjects, validateSettings } from "../support/modules.ts";

const text = readFileSync(join(packageRoot, "assembly/schema/table.txt"), "utf8");
const table = parseTable(text);
const ONLY_SCHEMAS = { select: ["schema-violation"] };

describe("the schema table", () => {
  it("is written as it is read", () => {
    expect(formatTable(table)).toBe(text.slice(text.indexOf("\nkinds ") + 1));
  });

  it("covers the versions that the guest says it does", () => {
    const version = readFileSync(join(packageRoot, "assembly/kubernetes/version.ts"), "utf8");
    const [oldest, newest] = [...version.matchAll(/_MINOR = (\d+)/g)].map((match) => match[1]);
    expect(text).toContain(`Kubernetes 1.${oldest} to 1.${newest}`);
  });

  it("lets the guest find every kind and each of its fields", () => {
    for (const [apiVersion, kinds] of table.kinds) {
      for (const [kind, { type, first = 25 }] of kinds) {
        const fields = [...(table.types.get(type) ?? [])].filter(([, field]) => (field.first ?? 0) <= first);
        const object = { ...Object.fromEntries(fields.map(([name]) => [name, null])), apiVersion, kind };
        const findings = checkObjects([object], { kubernetesVersion: `1.${first}` }, ONLY_SCHEMAS);
        expect(findings.filter(({ message }) => !message.endsWith("is required"))).toEqual([]);
      }
    }
  });

  it("is left out of modules that do not use it", () => {
    const holdsTable = (name: string) =>
      readFileSync(join(packageRoot, `build/${name}.wasm`)).includes("photonPersistentDisk");
    expect(holdsTable("all")).toBe(true);
    expect(holdsTable("flux")).toBe(false);
  });
});

describe("the fix that adds quotes", () => {
  async function quoted(labels: string) {
    const checker = new Checker(allModule);
    checker.begin("{}", JSON.stringify(ONLY_SCHEMAS));
    await addDocuments(checker, Buffer.from(`apiVersion: v1\nkind: Namespace\nmetadata:\n  labels:\n${labels}`), 0);
    const findings = [...checkedObjects(checker)].flatMap(({ findings }) => findings);
    return findings.map(({ fix }) => fix && JSON.parse(fix.patch)[0].value);
  }

  it("keeps the spelling", async () => {
    expect(await quoted("    a: yes\n    b: 1.10\n    c: 0755\n")).toEqual(["yes", "1.10", "0755"]);
  });

  it("is withheld where the fallback reader lost the spelling, unlike other fixes of such a value", () => {
    const labels = "    a: yes\n    b: 1.10\n    c: 80\n    ? d\n    : !!str e\n";
    const cwd = folderWith({
      "a.yaml": `apiVersion: v1\nkind: Pod\nmetadata:\n  labels:\n${labels}spec:\n  containers: [{ name: app, securityContext: { privileged: yes } }]\n`,
    });
    const { findings } = checkJson(["--select", "schema-violation,privileged-container"], { cwd });
    const fixable = Object.fromEntries(findings.map(({ path, fix }) => [path.split("/").at(-1), Boolean(fix)]));
    expect(fixable).toMatchObject({ a: false, b: false, c: true, privileged: true });
  });
});

describe("kubernetesVersion", () => {
  it.each(["1.25", "v1.34", "v1.34.3-gke.1", 1.34, "1.99"])("takes %j", (kubernetesVersion) => {
    expect(validateSettings({ kubernetesVersion })).toEqual({ valid: true });
  });

  it.each([
    ["1.24", "1.24 is too old; the oldest known version is 1.25"],
    [1.3, "YAML reads 1.30 as 1.3; put it in quotes"],
    ["2.0", "expected a version such as 1.34"],
    ["1.34x", "expected a version such as 1.34"],
  ])("refuses %j", (kubernetesVersion, message) => {
    expect(validateSettings({ kubernetesVersion }).message).toContain(message);
  });

  it("names the flag that is at fault", () => {
    const { status, stderr } = wardpack(["check", "--kubernetes-version", "1.20", "-"], { input: "" });
    expect(status).toBe(2);
    expect(stderr).toContain("--kubernetes-version: 1.20 is too old");
  });

  it("is what Pod Security takes for latest", () => {
    const container = { name: "app", livenessProbe: { tcpSocket: { host: "example.com", port: 80 } } };
    const pod = { apiVersion: "v1", kind: "Pod", spec: { containers: [container] } };
    const fires = (kubernetesVersion: string, version?: string) =>
      checkObjects([pod], { kubernetesVersion, podSecurity: { level: "baseline", version } }).some(
        ({ rule }) => rule === "probe-host-set",
      );
    expect([fires("1.33"), fires("1.34"), fires("1.33", "v1.34")]).toEqual([false, true, true]);
  });
});
