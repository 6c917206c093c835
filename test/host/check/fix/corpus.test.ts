/** Fixes a copy of other projects' manifests, with every rule on. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Lexer } from "yaml";
import { checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { missingCluster } from "../../../support/cluster.ts";
import { missingShared } from "../../../support/shared.ts";
import { describeUnless } from "../../../support/skip.ts";
import { REFUSED, valuesOf } from "../../../support/yaml-readers.ts";
import { CRD_FOLDER, MANIFEST_FOLDER, samplesIn } from "../../../validity/corpus.ts";
import { Oracle } from "../../../validity/oracle.ts";
import { APPLIERS, applyWith, missingAppliers } from "./appliers.ts";
import { contentsOf } from "./fixtures.ts";

const SERVER_TIMEOUT_MS = 600_000;
const EVERY_RULE = ["--select", "all", "--no-render", "--kubernetes-version", "1.34"];
const FIX = [...EVERY_RULE, "--fix", "--unsafe-fixes"];

const commentsOf = (text) => [...new Lexer().lex(text)].filter((lexeme) => lexeme.startsWith("#"));
const countOf = (findings) => {
  const counts = {};
  for (const { file, rule } of findings) counts[`${file} ${rule}`] = (counts[`${file} ${rule}`] ?? 0) + 1;
  return counts;
};

describeUnless([missingShared], "--fix --unsafe-fixes on the corpus", () => {
  let cwd: string;
  let [before, after, changed, found, report] = [];

  beforeAll(() => {
    cwd = mkdtempSync(join(tmpdir(), "wardpack-corpus-"));
    before = contentsOf(MANIFEST_FOLDER);
    for (const [path, text] of Object.entries(before)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    found = checkJson(EVERY_RULE, { cwd });
    report = checkJson(FIX, { cwd });
    after = contentsOf(cwd);
    changed = Object.keys(after).filter((path) => after[path] !== before[path]);
  });

  afterAll(() => rmSync(cwd, { recursive: true, force: true }));

  it("leaves every file parsable, with all its comments", async ({ annotate }) => {
    await annotate(`${report.fixed.length} findings fixed in ${changed.length} files`);
    expect(changed.length).toBeGreaterThan(200);
    expect(Object.keys(after)).toEqual(Object.keys(before));
    expect(report.errors).toEqual(found.errors);
    expect(changed.filter((path) => valuesOf(after[path]) === REFUSED)).toEqual([]);
    for (const path of changed) expect(commentsOf(after[path]), path).toEqual(commentsOf(before[path]));
  });

  it("removes the findings that it claims, and says why it left any other that has a fix", () => {
    const { findings } = checkJson(EVERY_RULE, { cwd });
    const [earlier, claimed, left] = [found.findings, report.fixed, findings].map(countOf);
    expect(left).toEqual(countOf(report.findings));
    expect(Object.keys(earlier).filter((key) => earlier[key] - (claimed[key] ?? 0) !== (left[key] ?? 0))).toEqual([]);
    expect(report.findings.filter(({ fix }) => fix && !fix.obstacle)).toEqual([]);
  });

  it("changes nothing on a second run", () => {
    expect(checkJson(FIX, { cwd }).fixed).toEqual([]);
    expect(contentsOf(cwd)).toEqual(after);
  });

  describeUnless([missingAppliers], "as a diff", () => {
    it.each(APPLIERS)("gives the same files with %s", (applier) => {
      const copy = folderWith(before);
      applyWith(applier, wardpack(["check", ...FIX, "--diff"], { cwd: copy }).stdout, copy);
      // In this file, a container's command comes directly after a change.
      const leftOut = "kubernetes-examples/_archived/elasticsearch/es-rc.yaml";
      expect(contentsOf(copy)).toEqual({ ...after, [leftOut]: before[leftOut] });
    });
  });

  describeUnless([missingCluster], "a real API server", () => {
    it("accepts every object that it accepted before", { timeout: SERVER_TIMEOUT_MS }, async ({ annotate }) => {
      const [originals, results] = [samplesIn(MANIFEST_FOLDER), samplesIn(cwd)];
      expect(results.map(({ origin }) => origin)).toEqual(originals.map(({ origin }) => origin));
      const isChanged = (_, index) => !isDeepStrictEqual(originals[index], results[index]);
      const oracle = await Oracle.start(samplesIn(CRD_FOLDER).map(({ object }) => object));
      try {
        const earlier = await oracle.judgeAll(originals.filter(isChanged));
        const later = await oracle.judgeAll(results.filter(isChanged));
        const held = later.filter((_, index) => earlier[index].outcome === "accepted");
        await annotate(`${held.length} of the ${later.length} changed objects were accepted before`);
        expect(held.length).toBeGreaterThan(150);
        const lost = held.filter(({ outcome }) => outcome !== "accepted");
        expect(lost.map(({ origin, reason }) => `${origin}: ${reason}`)).toEqual([]);
      } finally {
        await oracle.cluster.stop();
      }
    });
  });
});
