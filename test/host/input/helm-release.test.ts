import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { renderRelease } from "../../../host/renderers/helm/release.ts";
import { Disk } from "../../../host/system/disk.ts";
import { Overlay } from "../../../host/workspace/overlay.ts";
import { pipelineOver } from "../../support/pipeline.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartWith, configMap, diskContext, install, releaseOf } from "../../support/releases.ts";
import { describeUnless } from "../../support/skip.ts";

const ECHO = configMap("{{ .Release.Name }}.{{ .Release.Namespace }}", "{{ toJson .Values }}");
const hook = (name, event) => configMap(name).replace("\ndata", `\n  annotations: {helm.sh/hook: ${event}}\ndata`);
const namesOf = ({ objects }) => objects.map(({ value }) => value.metadata.name);

describeUnless([missingPrograms("helm")], "a release", () => {
  it("gives hooks, crds/ and the items of a List, and marks the tests", async () => {
    const files = {
      "crds/a.yaml": configMap("crd"),
      "templates/empty.yaml": "# nothing\n---\n{}\n",
      "templates/hooks.yaml": `${hook("before", "pre-install")}---\n${hook("probe", "test")}`,
      "templates/list.yaml":
        "apiVersion: v1\nkind: List\nitems: [{apiVersion: v1, kind: Secret, metadata: {name: item}}]",
    };
    const output = await install(files);
    expect(namesOf(output).sort()).toEqual(["before", "crd", "item", "probe"]);
    expect(namesOf({ objects: output.objects?.filter(({ isTest }) => isTest) })).toEqual(["probe"]);
    expect(namesOf(await install(files, { skipsCrds: true }))).not.toContain("crd");
  });

  it("passes values as they are, and replaces the defaults without touching the chart", async () => {
    const chart = chartWith({ "values.yaml": "old: 1", "templates/a.yaml": ECHO });
    const values = { text: "a,b={c}\u2028 'yes'", on: "yes", list: [1, null] };
    const { objects } = await renderRelease(releaseOf(chart, { values, defaults: { fresh: 2 } }), diskContext());
    expect(objects?.[0]?.value).toMatchObject({ metadata: { name: "shop.prod" } });
    expect(objects?.[0]?.value.data).toEqual({ ...values, fresh: 2 });
    expect(readFileSync(join(chart, "values.yaml"), "utf8")).toBe("old: 1");
    expect(readdirSync(chart).sort()).toEqual(["Chart.yaml", "templates", "values.yaml"]);
  });

  it("takes no name for a flag", async () => {
    const { objects, omissions } = await install({ "templates/a.yaml": ECHO }, { name: "--help" });
    expect(objects).toBeUndefined();
    expect(omissions).toMatchObject([{ isFault: true, detail: expect.stringContaining("release name") }]);
  });

  it("renders the workspace's text, and equal releases once", async () => {
    const chart = chartWith({ "templates/a.yaml": configMap("old") });
    const overlay = new Overlay(new Disk(), [
      [join(chart, "templates/a.yaml"), Buffer.from(configMap("r{{ randNumeric 12 }}"))],
    ]);
    const context = pipelineOver(overlay).renderContext([]);
    const [first, second] = await Promise.all([1, 2].map(() => renderRelease(releaseOf(chart), context)));
    expect(namesOf(first)).toEqual([expect.stringMatching(/^r\d{12}$/)]);
    expect(namesOf(second)).toEqual(namesOf(first));
  });
});
