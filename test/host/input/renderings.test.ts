import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sha256 } from "../../../host/system/hash.ts";
import { KeptFiles } from "../../../host/system/kept-files.ts";
import { folderWith, wardpack } from "../../support/cli.ts";
import { checkoutWith, configMap, fluxKustomization, helmRelease, listing, WEB_CHART } from "../../support/gitops.ts";
import { commit, type Edits, edit } from "../../support/history.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartFile, deployment, type Files, PRIVILEGED, patch } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const OVERLAY = `${listing("../../base")}patches: [{path: patch.yaml}]\nconfigMapGenerator: [{name: env, envs: [app.env]}]\n`;
const release = (values: object = {}) =>
  helmRelease("shop/web", { values, valuesFrom: [{ kind: "ConfigMap", name: "values", optional: true }] });
const REPOSITORY = {
  ...WEB_CHART,
  "clusters/prod/apps.yaml": fluxKustomization("apps", "./apps"),
  "apps/web.yaml": release(),
  "base/kustomization.yaml": listing("api.yaml"),
  "base/api.yaml": deployment("api"),
  "overlays/dev/kustomization.yaml": OVERLAY,
  "overlays/dev/patch.yaml": patch("api", "- name: app\n  image: api:1\n"),
  "overlays/dev/app.env": "A=1\n",
};

/** The programs of its PATH note each rendering, and `version` is added to the one that they give. */
function watched(files: Files) {
  const [cwd, cache, bin] = [commit(checkoutWith(files)), folderWith({}), folderWith({ log: "", version: "" })];
  for (const program of ["helm", "kustomize"]) {
    const real = execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
    const note = `if [ "$1" = version ]; then cat "${bin}/version"; else echo ${program} >> "${bin}/log"; fi`;
    writeFileSync(join(bin, program), `#!/bin/sh\n${note}\nexec "${real}" "$@"\n`);
    chmodSync(join(bin, program), 0o755);
  }
  const env = { WARDPACK_CACHE: cache, PATH: `${bin}${delimiter}${process.env.PATH}` };
  const folder = join(cache, "renderings-1");
  return {
    cwd,
    bin,
    check(...args: string[]) {
      writeFileSync(join(bin, "log"), "");
      const report = wardpack(["check", "--format", "json", ...args], { cwd, env });
      return { report, started: readFileSync(join(bin, "log"), "utf8").split("\n").filter(Boolean) };
    },
    kept: () =>
      (existsSync(folder) ? readdirSync(folder) : []).map((name) => readFileSync(join(folder, name), "utf8")).join(""),
  };
}

describeUnless([missingPrograms("git", "helm", "kustomize")], "the cache of renderings", () => {
  it("spares every rendering that reads nothing new, until the program or a flag changes", () => {
    const { cwd, bin, check } = watched(REPOSITORY);
    const first = check();
    expect(check()).toEqual({ report: first.report, started: [] });
    expect(check("--no-cache").started).toHaveLength(first.started.length);
    expect(check("--kubernetes-version", "1.30").started).toEqual(["helm"]);
    edit(cwd, { "overlays/dev/app.env": "A=2\n" });
    expect(check().started).toEqual(["kustomize"]);
    writeFileSync(join(bin, "version"), "newer");
    expect(check().started).toHaveLength(first.started.length);
  });

  it("gives the report of a fresh run after any edit", () => {
    const template = (name: string) => deployment(name, PRIVILEGED);
    const choices: Record<string, (string | null)[]> = {
      "base/api.yaml": [deployment("api"), template("api"), null],
      "base/kustomization.yml": [null, listing("api.yaml")],
      "overlays/dev/patch.yaml": [
        REPOSITORY["overlays/dev/patch.yaml"],
        patch("api", "- name: app\n  image: api:latest\n"),
      ],
      "overlays/dev/app.env": ["A=1\n", "not a key=1\n"],
      "apps/web.yaml": [release(), release({ memory: "1GB" })],
      "apps/values.yaml": [null, configMap("shop/values", { "values.yaml": "privileged: true" })],
      "apps/more.yaml": [null, template("more")],
      // The patch is built without Kubernetes' schema, and the two releases share a copy of their chart.
      "clusters/prod/apps.yaml": [
        REPOSITORY["clusters/prod/apps.yaml"],
        fluxKustomization("apps", "./apps", { patches: [{ patch: release({ privileged: true }) }] }),
      ],
      "apps/twins.yaml": [
        null,
        ["a", "b"].map((name) => helmRelease(name, {}, { valuesFiles: ["twins.yaml"] })).join(""),
      ],
      "twins.yaml": ["memory: 1GB\n", "privileged: true\nmemory: 1Gi\n"],
      "charts/web/values.yaml": [WEB_CHART["charts/web/values.yaml"], "privileged: true\nmemory: 1Gi\n"],
      "charts/web/templates/extra.yaml": [null, template("extra")],
      "charts/web/.helmignore": [null, "web.yaml\n"],
      "charts/web/charts/db/templates/db.yaml": [deployment("db"), template("db")],
    };
    const { cwd, check } = watched({
      ...REPOSITORY,
      "charts/web/charts/db/Chart.yaml": chartFile("db"),
      "twins.yaml": "memory: 1Gi\n",
    });
    const files = Object.keys(choices);
    const shuffled = fc.shuffledSubarray(files, { minLength: files.length });
    const reports = new Set<string>();
    // Each file changes twice. The first two also break what they are part of, and so change back at once.
    for (const [turn, order] of fc.sample(shuffled, { seed: 26, numRuns: 2 }).entries()) {
      for (const file of order) {
        const put = (text: string | null): Edits =>
          text === null && !existsSync(join(cwd, file)) ? {} : { [file]: text };
        commit(cwd, put(choices[file][(turn + 1) % choices[file].length]));
        const { report } = check();
        expect(report, file).toEqual(check("--no-cache").report);
        reports.add(report.stdout);
        if (files.indexOf(file) < 2) commit(cwd, put(choices[file][0]));
      }
    }
    expect(reports.size).toBeGreaterThan(files.length);
  }, 300_000);

  it("keeps nothing that came from --set or from a file that Git does not track", () => {
    const SECRET = "swordfish";
    const given = `given: {a: ${SECRET}}`;
    const leaks = (edits: Edits, ...args: string[]) => {
      const { cwd, check, kept } = watched(REPOSITORY);
      edit(cwd, edits);
      expect(wardpack(["render", "--no-cache", ...args], { cwd }).stdout).toContain(SECRET);
      check(...args);
      return kept().includes(SECRET);
    };
    expect(leaks({ "apps/web.yaml": release({ given: SECRET }) })).toBe(true);
    expect(leaks({}, "--set", `given.a=${SECRET}`, "charts/web")).toBe(false);
    expect(leaks({ "local.yaml": given }, "--values", "local.yaml", "charts/web")).toBe(false);
    expect(leaks({ "apps/values.yaml": configMap("shop/values", { "values.yaml": given }) })).toBe(false);
    expect(
      leaks({
        "overlays/dev/kustomization.yaml": OVERLAY.replace("app.env", "local.env"),
        "overlays/dev/local.env": `A=${SECRET}\n`,
      }),
    ).toBe(false);
    const substituting = {
      "clusters/prod/apps.yaml": fluxKustomization("apps", "./apps", {
        postBuild: { substituteFrom: [{ kind: "Secret", name: "vars" }] },
      }),
      "apps/web.yaml": release({ given: "${TOKEN}" }),
    };
    expect(leaks({ ...substituting, "wardpack.yaml": `variables: {TOKEN: ${SECRET}}\n` })).toBe(false);
  });
});

describe("kept files", () => {
  const contents = Buffer.alloc(100_000, "a");

  it("stay within their limit by dropping those that have been unused for longest", () => {
    const folder = folderWith({});
    for (const [age, key] of ["a", "b", "c"].entries()) {
      new KeptFiles(folder, 350_000).keep(key, contents);
      utimesSync(join(folder, sha256(key)), age, age);
    }
    const files = new KeptFiles(folder, 350_000);
    files.find("a");
    files.keep("d", contents);
    expect(["a", "b", "c", "d"].filter((key) => files.find(key))).toEqual(["a", "c", "d"]);
  });

  it("count a damaged entry as none, and do without a folder that cannot be made", () => {
    const folder = folderWith({ file: "" });
    const files = new KeptFiles(folder, 350_000);
    files.keep("a", contents);
    writeFileSync(join(folder, sha256("a")), readFileSync(join(folder, sha256("a"))).subarray(0, -1));
    expect(files.find("a")).toBeUndefined();
    const blocked = new KeptFiles(join(folder, "file/cache"), 350_000);
    blocked.keep("a", contents);
    expect(blocked.find("a")).toBeUndefined();
  });
});
