import { expect, it } from "vitest";
import { checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { deployment, PRIVILEGED, patch } from "../../../support/rendering.ts";
import { describeUnless } from "../../../support/skip.ts";
import { contentsOf, obstaclesIn, read, renamed } from "./fixtures.ts";

const WEB = `${deployment("web", PRIVILEGED)}      serviceAccount: shop # the old field\n`;
const TREE = {
  "base/kustomization.yaml": "resources: [web.yaml]\n",
  "base/web.yaml": WEB,
  "dev/kustomization.yaml": "resources: [../base]\nnamePrefix: dev-\nnamespace: dev\n",
  "prod/kustomization.yaml": "resources: [../base]\npatches: [{path: patch.yaml, target: {kind: Deployment}}]\n",
  "prod/patch.yaml": patch("web", "- name: app\n  image: nginx:1.28\n"),
};
const ALL = ["--fix", "--unsafe-fixes"];
const POD = "/spec/template/spec";

describeUnless([missingPrograms("kustomize")], "a kustomization's resource", () => {
  it("is mended as it would be by itself, and reported at its new lines", () => {
    const [cwd, alone] = [folderWith(TREE), folderWith({ "web.yaml": WEB })];
    const diff = wardpack(["check", "--diff", "--unsafe-fixes"], { cwd });
    expect([diff.status, diff.stdout.match(/^\+\+\+ .*/gm), contentsOf(cwd)]).toEqual([
      1,
      ["+++ b/base/web.yaml"],
      TREE,
    ]);
    const { status, fixed, findings } = checkJson(ALL, { cwd });
    expect([status, fixed.length]).toEqual([0, checkJson(ALL, { cwd: alone }).fixed.length]);
    expect(contentsOf(cwd)).toEqual({ ...TREE, "base/web.yaml": read(alone, "web.yaml") });
    expect(checkJson(ALL, { cwd })).toMatchObject({ fixed: [], findings });
  });

  it("is counted in the summary as what may be fixable", () => {
    const { stdout } = wardpack(["check", "--select", "privileged-container"], { cwd: folderWith(TREE) });
    expect(stdout).toContain("Up to 1 in kustomizations fixable with --fix --unsafe-fixes.");
  });

  it("is mended in a hook", () => {
    const cwd = folderWith(TREE);
    checkJson(["--fix", "--within", ".", "base/web.yaml"], { cwd });
    expect(read(cwd, "base/web.yaml")).toBe(renamed(WEB));
  });

  it("keeps what a comment hides, and what one overlay lacks", () => {
    const web = WEB.replace(
      "# the old field",
      "# wardpack-ignore: deprecated-service-account-field -- a tool reads it",
    );
    const hardening = patch("web", "- name: app\n  securityContext: {privileged: false}\n");
    const files = { ...TREE, "base/web.yaml": web, "prod/patch.yaml": hardening };
    const cwd = folderWith(files);
    const report = checkJson([...ALL, "--select", "privileged-container,deprecated-service-account-field"], { cwd });
    expect([obstaclesIn(report), contentsOf(cwd)]).toEqual([
      [expect.stringContaining("only some of the overlays")],
      files,
    ]);
  });

  it.each([
    [
      "an overlay sets the field",
      `- {op: replace, path: ${POD}/serviceAccount, value: prod}`,
      [],
      "only in Kustomize's output",
    ],
    ["an overlay needs the field", `- {op: test, path: ${POD}/serviceAccount, value: shop}`, [], "could not be built"],
    [
      "an overlay copies the field",
      `- {op: copy, from: ${POD}, path: /spec/copy}`,
      [],
      "prod/kustomization.yaml rests on",
    ],
    ["it is outside the paths", TREE["prod/patch.yaml"], ["dev"], "outside the given paths"],
  ])("is left if %s", (_, overlay, paths, obstacle) => {
    const files = { ...TREE, "prod/patch.yaml": overlay };
    const cwd = folderWith(files);
    const report = checkJson(["--fix", ...paths], { cwd });
    expect([report.fixed, contentsOf(cwd)]).toEqual([[], files]);
    expect(obstaclesIn(report)).toContainEqual(expect.stringContaining(obstacle));
  });
});
