import { expect, it } from "vitest";
import { application, manifest } from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { chartFile, checkIn, deployment, type Files, PRIVILEGED } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const service = (suffix: string) =>
  manifest("v1", "Service", "NAME", { spec: { ports: [{ port: 80 }] } }).replace(
    "NAME",
    `{{ .Release.Name }}${suffix}`,
  );
const [FITS, TOO_LONG] = [service(`-${"a".repeat(55)}`), service(`-${"a".repeat(62)}`)];

function check(template: string, more: Files = {}, args = ["--select", "name-invalid"]) {
  const report = checkIn({ "web/Chart.yaml": chartFile("web"), "web/templates/all.yaml": template, ...more }, args);
  return { ...report, severities: report.findings.map(({ severity }) => severity) };
}

describeUnless([missingPrograms("helm")], "a chart whose release nothing names", () => {
  it("gets a warning for what only the placeholder causes", () => {
    const { status, findings } = check(FITS);
    expect(status).toBe(0);
    expect(findings).toMatchObject([
      { severity: "warning", message: expect.stringMatching(/"release-name-a.*only with the placeholder/) },
    ]);
    expect(check(FITS, { "wardpack.yaml": "failOn: warning" }).status).toBe(1);
  });

  it("keeps the error of a name that is wrong for any release, object by object", () => {
    expect(check(FITS + TOO_LONG + service("-Web")).severities).toEqual(["warning", "error", "error"]);
  });

  it("is softened whatever the rule", () => {
    const labelled = deployment("web").replace(
      "  name: web",
      `$&\n  labels: {a: "{{ .Release.Name }}${"b".repeat(55)}"}`,
    );
    expect(check(labelled, {}, ["--select", "label-invalid"]).severities).toEqual(["warning"]);
  });

  it("keeps an error that rests on other input", () => {
    const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
    const namespace = { "ns.yaml": manifest("v1", "Namespace", "shop", { metadata: { labels } }) };
    const template = deployment("web", PRIVILEGED).replace("name: web", "name: {{ .Release.Name }}\n  namespace: shop");
    const errors = check(template, namespace, []).findings.filter(({ severity }) => severity === "error");
    expect(errors.map(({ rule }) => rule)).toEqual(expect.arrayContaining(["privileged-container", "seccomp-missing"]));
  });

  it("keeps the error of a value set that names its release so", () => {
    const settings = "charts: {web: [{}, {name: prod, release: a-real-long-name}]}";
    expect(check(FITS, { "wardpack.yaml": settings }).status).toBe(1);
  });

  it("is judged under a short name if it refuses the placeholder", () => {
    const refusal = '{{ if gt (len .Release.Name) 8 }}{{ fail "too long" }}{{ end }}\n';
    expect(check(refusal + service("-Web"))).toMatchObject({ status: 1, errors: [] });
  });

  it("is judged only as it is deployed once an Application names it", () => {
    expect(check(FITS, { "app.yaml": application("web", { path: "web" }) })).toMatchObject({ status: 0, findings: [] });
  });
});
