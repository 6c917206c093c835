import { describe, expect, it } from "vitest";
import { changesWith, finding, reportOf, resultsWith } from "./support.ts";

const object = { apiVersion: "v1", kind: "Namespace", namespace: "", name: "shop" };
const [old, fresh] = [finding({ line: 2 }), finding({ line: 9 })];
const hidden = [
  { ...old, hiding: { by: "base", isDenied: false } },
  finding({ line: 3, rule: "host-ipc", hiding: { by: "baseline", isDenied: false } }),
];
const changes = changesWith({ changed: [{ object, file: "a.yaml", target: "prod" }] });
const withBase = resultsWith({ findings: [fresh], hidden, changes });
const withoutBase = resultsWith({ findings: [old, fresh] });
const parsed = async (format: string, results) => JSON.parse(await reportOf(format, results));

describe("with a base", () => {
  it("the text names it, and counts old findings apart from ignored ones", async () => {
    const report = await reportOf("concise", withBase, { isVerbose: true });
    expect(report).toContain("(Pod shop/web); hidden, since the change neither brings nor widens it\n");
    expect(report).toContain(`Compared with main (4f2a9c1e): 1 object changed.
Hid 1 old finding, which the change neither brings nor widens.
Hid 1 finding by the baseline.`);
  });

  it("the text names a commit once", async () => {
    const same = changesWith({ base: { revision: changes.base.commit, commit: changes.base.commit } });
    expect(await reportOf("text", resultsWith({ changes: same }))).toContain(
      "Compared with 4f2a9c1e: no object differs.",
    );
  });

  it("the JSON has the changes", async () => {
    const changed = [{ object: { apiVersion: "v1", kind: "Namespace", name: "shop" }, file: "a.yaml", target: "prod" }];
    expect((await parsed("json", withBase)).changes).toEqual({ base: changes.base, added: [], changed, removed: [] });
    expect(await parsed("json", withoutBase)).not.toHaveProperty("changes");
  });

  it("SARIF and Code Quality keep old findings as they were, so that none looks fixed", async () => {
    const [first, second] = (await parsed("sarif", withoutBase)).runs[0].results;
    expect(first).not.toHaveProperty("baselineState");
    expect((await parsed("sarif", withBase)).runs[0].results).toEqual([
      { ...first, baselineState: "unchanged" },
      { ...second, baselineState: "new" },
    ]);
    expect(await parsed("gitlab", withBase)).toEqual(await parsed("gitlab", withoutBase));
  });

  it("a file that the change deletes is still one of the repository", async () => {
    const findings = [finding({ file: "test/../gone.yaml" })];
    const results = resultsWith({ findings, changes: changesWith({ removed: [{ object, file: findings[0].file }] }) });
    expect(await reportOf("github", results)).toMatch(/^::error file=gone.yaml,line=5,/);
  });
});
