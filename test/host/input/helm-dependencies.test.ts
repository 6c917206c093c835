import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { emptyConfig } from "../../../host/config/config.ts";
import { renderRelease } from "../../../host/renderers/helm/release.ts";
import { RENDERERS } from "../../../host/renderers/index.ts";
import { Disk } from "../../../host/system/disk.ts";
import { folderWith } from "../../support/cli.ts";
import { pipelineOver } from "../../support/pipeline.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartWith, configMap, diskContext, install, namesOf, releaseOf } from "../../support/releases.ts";
import { chartFile, checkIn, deployment, PRIVILEGED } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const SELECT = ["--select", "privileged-container"];
const OWN = { "templates/own.yaml": configMap("own") };
const REMOTE = "https://charts.example";
const needing = (name, ...dependencies) =>
  chartFile(name, `dependencies:\n${dependencies.map((each) => `  - ${JSON.stringify(each)}\n`).join("")}`);
const db = (more = {}) => ({ name: "db", version: "1.0.0", repository: REMOTE, ...more });
const dbAt = (folder, description = chartFile("db")) => ({
  [`${folder}/Chart.yaml`]: description,
  [`${folder}/values.yaml`]: "size: small",
  [`${folder}/templates/a.yaml`]: configMap("{{ .Chart.Name }}-{{ .Values.size }}"),
});

/** Every address gives this folder. */
function fetching(path) {
  const [context, asked] = [diskContext(), [] as unknown[]];
  const fetch = async (address) => asked.push(address) && { path, isMapped: false };
  return { asked, context: { ...context, remote: { ...context.remote, fetch } } as typeof context };
}

describeUnless([missingPrograms("helm")], "a chart's dependencies", () => {
  it("come from file://, under each alias, with their own and by their own .helmignore", async () => {
    const local = { repository: "file://../db" };
    const chart = chartWith({
      "Chart.yaml": needing("web", db({ ...local, alias: "one" }), db({ ...local, alias: "two" })),
      ".helmignore": "a.yaml",
      ...dbAt("../db", needing("db", { name: "disk", repository: "file://../disk" })),
      "../db/.helmignore": "draft.yaml",
      "../db/templates/draft.yaml": configMap("draft"),
      ...dbAt("../disk", chartFile("disk")),
    });
    const output = await renderRelease(releaseOf(chart, { values: { two: { size: "big" } } }), diskContext());
    expect(namesOf(output).sort()).toEqual(["disk-small", "disk-small", "one-small", "two-big"]);
    expect(output.omissions).toEqual([]);
    expect(readdirSync(chart).sort()).toEqual([".helmignore", "Chart.yaml"]);
  });

  it("are fetched in the locked version, and keep their condition", async () => {
    const { context, asked } = fetching(folderWith(dbAt(".")));
    const files = {
      ...OWN,
      "Chart.yaml": needing("web", db({ version: "^2", condition: "db.on" })),
      "Chart.lock": JSON.stringify({ dependencies: [db({ version: "2.3.0" })] }),
    };
    expect(namesOf(await install(files, {}, context)).sort()).toEqual(["db-small", "own"]);
    expect(asked).toEqual([{ type: "chart", url: REMOTE, name: "db", version: "2.3.0" }]);
    expect(namesOf(await install(files, { values: { db: { on: false } } }, context))).toEqual(["own"]);
  });

  it.each([
    ["a remote one", db(), {}, undefined],
    ["one outside the repository", db({ repository: "file://../.." }), {}, undefined],
    ["a wrong path", db({ repository: "file://../none" }), {}, true],
    ["a cycle", db({ repository: "file://." }), {}, true],
    ["a namesake of another version", db({ version: "7.0.0" }), dbAt("../db"), undefined],
    ["a wrapper of the same name", db(), dbAt("../db", needing("db", db())), undefined],
  ])("leave out %s, and the rest is rendered", async (_, dependency, more, isFault) => {
    const output = await install({ ...OWN, ...more, "Chart.yaml": needing("web", dependency) });
    expect(namesOf(output)).toEqual(["own"]);
    expect(output.omissions.map((each) => [each.detail, each.isFault])).toEqual([["the dependency db", isFault]]);
  });

  it("cannot leave the source of a release, even within a checkout", async () => {
    const chart = chartWith({
      ...OWN,
      "Chart.yaml": needing("web", db({ repository: "file://../db" })),
      ...dbAt("../db"),
    });
    const { omissions } = await renderRelease(releaseOf(chart, { root: chart }), diskContext());
    expect(omissions).toMatchObject([{ cause: expect.stringContaining("outside") }]);
  });

  it("of a chart in the input are named below its charts/ if they lie in the cache", async () => {
    const chart = chartWith({ "Chart.yaml": needing("web", db()) });
    const cached = folderWith({ "Chart.yaml": chartFile("db"), "templates/a.yaml": deployment("db", PRIVILEGED) });
    const services = { renderers: RENDERERS, remote: fetching(cached).context.remote };
    const { findings } = await pipelineOver(new Disk(), {}, services).check({ paths: [chart] });
    const finding = findings.find(({ rule }) => rule === "privileged-container");
    expect(finding).toMatchObject({ file: join(chart, "charts/db/templates/a.yaml"), line: 17 });
  });

  it("are no omission of a release where a condition or a tag turns them off", async () => {
    const files = { ...OWN, "Chart.yaml": needing("web", db({ condition: "on" }), db({ alias: "b", tags: ["t"] })) };
    expect((await install(files, { values: { on: false, tags: { t: false } } })).omissions).toEqual([]);
    expect((await install(files, { values: { on: false } })).omissions).toHaveLength(1);
  });

  it.each([
    ['{{ include "db.name" . }}', undefined],
    ["{{ .Values.db.auth.user }}", undefined],
    ['{{ fail "its own" }}', true],
  ])("are blamed for the failure of %s only if they would prevent it", async (text, isFault) => {
    const { objects, omissions } = await install({ "Chart.yaml": needing("web", db()), "templates/a.yaml": text });
    expect(objects).toBeUndefined();
    expect(omissions.map((each) => [each.detail === "the dependency db", each.isFault])).toEqual([[!isFault, isFault]]);
  });

  it("are found in the chart's checkout, and in a mapped one in any version", async () => {
    expect(namesOf(await install({ "Chart.yaml": needing("web", db()), ...dbAt("../lib/db") }))).toEqual(["db-small"]);
    const ranged = { "Chart.yaml": needing("web", db({ version: "1.x.x" })), ...dbAt("../lib/db") };
    expect(namesOf(await install(ranged))).toEqual(["db-small"]);
    const chart = chartWith({ "Chart.yaml": needing("web", db({ version: "0.9.0" })), ...dbAt("../lib/db") });
    const config = { ...emptyConfig(), repositories: new Map([["oci://charts.example/web", dirname(chart)]]) };
    expect(namesOf(await renderRelease(releaseOf(chart, { config }), diskContext()))).toEqual(["db-small"]);
  });

  it("of a chart in the input come from a repository that Helm's settings name", () => {
    const settings = folderWith({ "r.yaml": JSON.stringify({ repositories: [{ name: "shop", url: REMOTE }] }) });
    const outside = folderWith({
      "db/Chart.yaml": chartFile("db"),
      "db/templates/a.yaml": deployment("db", PRIVILEGED),
    });
    const files = {
      "Chart.yaml": needing("web", db({ repository: "@shop" })),
      "wardpack.yaml": JSON.stringify({ repositories: { [REMOTE]: outside } }),
    };
    const report = checkIn(files, SELECT, { HELM_REPOSITORY_CONFIG: join(settings, "r.yaml") });
    expect(report).toMatchObject({
      status: 1,
      errors: [],
      findings: [{ file: expect.stringMatching(/db.templates.a/) }],
    });
  });

  it.each([
    [true, 2],
    [false, 1],
  ])("of a chart in the input are reported at their line, and fail the run if enabled is %s", (enabled, status) => {
    const files = {
      "Chart.yaml": needing("web", db({ condition: "db.enabled" })),
      "values.yaml": `db: {enabled: ${enabled}}`,
      "templates/a.yaml": deployment("web", PRIVILEGED),
    };
    expect(checkIn(files, SELECT)).toMatchObject({
      status,
      findings: [{ file: "templates/a.yaml" }],
      unrendered: [
        { file: "Chart.yaml", line: 5, accepted: !enabled, reason: expect.stringContaining("dependency db") },
      ],
    });
  });
});
