import { expect, it } from "vitest";
import { configMap, fluxKustomization, helmRelease, listing, verdictOn, WEB_CHART } from "../../support/gitops.ts";
import { changed, changesIn, commit, reselected, verdictOnChange } from "../../support/history.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartFile, deployment } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const WEB = deployment("web");
const REFUSED = expect.stringMatching(/^immutable-field-changed /);

describeUnless([missingPrograms("git")], "the old version of an object", () => {
  it("is found wherever its file has moved", () => {
    const moved = (text: string) =>
      verdictOnChange(
        { "a/all.yaml": `${configMap("a", {})}---\n${WEB}` },
        { "a/all.yaml": configMap("a", {}), "b/web.yaml": text },
      );
    expect(changesIn(moved(WEB).report)).toEqual([]);
    expect(moved(reselected(WEB)).findings).toEqual([REFUSED]);
  });

  it("is found where the file has moved in from beyond the paths", () => {
    const folder = commit(changed({ "a/web.yaml": WEB }, { "a/web.yaml": null, "b/web.yaml": WEB }));
    expect(changesIn(verdictOn(folder, ["--base", "HEAD~1", "b"]).report)).toEqual([]);
  });

  it("has the same name and namespace", () => {
    const elsewhere = reselected(WEB).replace("  name: web\n", "  name: web\n  namespace: shop\n");
    const { findings, report } = verdictOnChange({ "web.yaml": WEB }, { "web.yaml": elsewhere });
    expect([findings, changesIn(report)]).toEqual([[], ["+Deployment web", "-Deployment web"]]);
  });

  it("is not that of another environment", () => {
    const files = { "prod/web.yaml": WEB, "staging/web.yaml": reselected(WEB) };
    const moved = { prod: null, staging: null, "env/prod/web.yaml": WEB, "env/staging/web.yaml": reselected(WEB) };
    expect(verdictOnChange(files, moved).findings).toEqual([]);
    const added = verdictOnChange(files, { "test/web.yaml": reselected(WEB, "third") });
    expect([added.findings, changesIn(added.report)]).toEqual([[], ["+Deployment web"]]);
  });
});

const cluster = (name: string, label: string) => ({
  [`clusters/${name}/apps.yaml`]: fluxKustomization("apps", "./apps", { postBuild: { substitute: { LABEL: label } } }),
});

describeUnless([missingPrograms("git", "kustomize", "helm")], "the old version of what is deployed", () => {
  const APPS = { "apps/web.yaml": reselected(WEB, '"$LABEL"').replaceAll("$LABEL", "${LABEL}") };

  it("is that of its own cluster", () => {
    const files = { ...cluster("prod", "a"), ...cluster("staging", "b"), ...APPS };
    const { findings, report } = verdictOnChange(files, { ...cluster("staging", "a"), ...cluster("test", "c") });
    expect(findings).toEqual([REFUSED]);
    expect(report.changes.changed).toMatchObject([{ target: "clusters/staging" }, { target: "clusters/staging" }]);
  });

  it("is no reason for a finding where Flux forces the change", () => {
    const forced = fluxKustomization("apps", "./apps", { force: true, postBuild: { substitute: { LABEL: "b" } } });
    expect(
      verdictOnChange({ ...cluster("prod", "a"), ...APPS }, { "clusters/prod/apps.yaml": forced }).findings,
    ).toEqual([]);
  });

  it("comes from the chart as it was", () => {
    const files = {
      ...WEB_CHART,
      "clusters/prod/web.yaml": fluxKustomization("apps", "./apps"),
      "apps/web.yaml": helmRelease("shop/web"),
    };
    const template = "charts/web/templates/web.yaml";
    const { findings } = verdictOnChange(files, { [template]: WEB_CHART[template].replaceAll("app: ", "name: ") });
    expect(findings).toEqual([REFUSED]);
  });

  it("is found when a kustomization takes over a plain file", () => {
    const { findings } = verdictOnChange(
      { "web/web.yaml": WEB },
      { "web/kustomization.yaml": `${listing("web.yaml")}commonLabels: {team: a}\n` },
    );
    expect(findings).toEqual([REFUSED]);
  });

  it("comes from the values that the base gave a chart", () => {
    const files = {
      "web/Chart.yaml": chartFile("web"),
      "web/templates/web.yaml": reselected(WEB, "LABEL").replaceAll("LABEL", '"{{ .Values.label }}"'),
      "web/values.yaml": "label: a\n",
    };
    expect(verdictOnChange(files, { "web/values.yaml": "label: b\n" }).findings).toEqual([REFUSED]);
  });
});
