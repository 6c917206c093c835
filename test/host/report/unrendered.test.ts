import { describe, expect, it } from "vitest";
import { errorOf } from "../../../host/model/unrendered.ts";
import { PLAIN } from "../../../host/report/terminal.ts";
import { textErrors } from "../../../host/report/text.ts";
import { FORMAT_NAMES, finding, reportOf, resultsWith } from "./support.ts";

function release(name: string, fields = {}) {
  const object = { apiVersion: "helm.toolkit.fluxcd.io/v2", kind: "HelmRelease", namespace: "shop", name };
  const omission = { cause: "the chart is remote", detail: `oci://charts/${name}`, remedy: "add --allow-remote" };
  return { object, file: `${name}.yaml`, line: 2, ...omission, ...fields };
}

function resultsOf(...unrendered) {
  const errors = unrendered.filter(({ acceptedFor }) => !acceptedFor).map(errorOf);
  return resultsWith({ unrendered, errors, deployments: { total: unrendered.length + 5, rendered: 5 } });
}

const FAULT = { cause: "helm failed", detail: "no image", remedy: "mend the values", isFault: true };
const many = (count: number) => Array.from({ length: count }, (_, index) => release(`r${index}`));
const MIXED = [...many(69), release("a", FAULT), release("b", FAULT), release("c", { acceptedFor: "it is private" })];

describe("what is unrendered", () => {
  it("gets one line and one remedy for each cause, and for each fault", async () => {
    expect(await reportOf("text", resultsOf(...MIXED))).toBe(`\
error: a.yaml:2: HelmRelease shop/a was not rendered, since helm failed: no image
  help: mend the values
error: b.yaml:2: HelmRelease shop/b was not rendered, since helm failed: no image
  help: mend the values
error: 69 HelmReleases were not rendered, since the chart is remote (shop/r0, shop/r1, shop/r2 and 66 more)
  help: add --allow-remote

Checked 1 object in 1 file: no findings in what was rendered.
Rendered 5 of 77 deployments.
Left 1 HelmRelease unrendered, which the settings accept.
Could not render 71 HelmReleases, so the check is incomplete.
The setting "unrendered" accepts what cannot be rendered here.
Add --verbose to list what was not rendered.
`);
  });

  it("is listed in full under --verbose", async () => {
    const results = resultsOf(...MIXED);
    expect([...textErrors(results, PLAIN, true)].join("")).toContain(
      "r68.yaml:2: HelmRelease shop/r68: oci://charts/r68",
    );
    expect(await reportOf("text", results, { isVerbose: true })).toMatch(/^unrendered: c.yaml:2: .*it is private$/m);
  });

  it("counts an object once, however many pieces it lacks", async () => {
    const parts = ["x", "y"].map((detail) => release("a", { detail, isPartial: true }));
    expect(await reportOf("text", resultsOf(...parts))).toContain("1 HelmRelease was rendered only in part, since");
  });

  it("is in JSON one by one, and in errors unless it is accepted", async () => {
    const { unrendered, errors, summary } = JSON.parse(await reportOf("json", resultsOf(...MIXED)));
    expect([unrendered.length, errors.length]).toEqual([72, 71]);
    expect(unrendered[0]).toMatchObject({
      ...{ object: { kind: "HelmRelease", namespace: "shop", name: "r0" }, file: "r0.yaml", line: 2 },
      ...{ reason: "the chart is remote: oci://charts/r0", accepted: false },
    });
    expect(Object.keys(errors[0])).toEqual(["file", "line", "message"]);
    expect(summary.deployments).toEqual({ total: 77, rendered: 5, accepted: 1 });
    expect(JSON.parse(await reportOf("json", resultsWith())).unrendered).toEqual([]);
  });

  it.each([
    ["github", /^::error /gm],
    ["gitlab", /"blocker"/g],
    ["sarif", /"level":"error"/g],
    ["junit", /<error /g],
  ])("is one error for each cause and fault in %s", async (format, error) => {
    const report = await reportOf(format, resultsOf(...MIXED));
    expect(report.match(error)).toHaveLength(3);
    expect(report).toMatch(/69 HelmReleases were not rendered.*add --allow-remote/s);
  });

  it("keeps a cause's fingerprint when a release is added", async () => {
    const [a, b] = await Promise.all([5, 6].map((count) => reportOf("gitlab", resultsOf(...many(count)))));
    expect(JSON.parse(a)[0].fingerprint).toBe(JSON.parse(b)[0].fingerprint);
  });
});

describe("a finding of a release", () => {
  const renderings = [{ tool: "helm", path: "charts/web", deployer: "HelmRelease shop/web" }];
  const results = resultsWith({
    findings: [finding({ renderings, template: { file: "templates/pod.yaml", line: 7 } })],
  });

  it.each(FORMAT_NAMES)("names its template in %s", async (format) => {
    expect(await reportOf(format, results)).toMatch(/templates\/pod\.yaml(:|","line":)7/);
  });

  it("names its deployer", async () => {
    expect(await reportOf("text", results)).toContain("note: rendered from HelmRelease shop/web\n");
    expect(JSON.parse(await reportOf("json", results)).findings[0].renderings).toEqual(renderings);
  });
});
