/** How Helm and Kustomize are started. */

import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { folderWith } from "../../support/cli.ts";
import { fluxKustomization, helmRelease, listing, verdictOn, WEB_CHART } from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { deployment, noting } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

describeUnless([missingPrograms("sh", "helm", "kustomize")], "a program", () => {
  it("collects garbage less often, unless the user has set otherwise", () => {
    const files = { "kustomization.yaml": listing("web.yaml"), "web.yaml": deployment("web") };
    const settingsWith = (given: object) => {
      const { env, notes } = noting("kustomize", 'echo "$GOGC $GOMEMLIMIT"');
      verdictOn(files, ["--no-cache"], { ...env, GOGC: undefined, GOMEMLIMIT: undefined, ...given });
      return notes();
    };
    expect(settingsWith({})).toEqual([expect.stringMatching(/^400 \d{7,}$/)]);
    expect(settingsWith({ GOGC: "50", GOMEMLIMIT: "1GiB" })).toEqual(["50 1GiB"]);
  });

  it("shares the copy of a chart only among releases that alter it alike, and leaves none behind", () => {
    const release = (name: string, file: string) => helmRelease(`shop/${name}`, {}, { valuesFiles: [file] });
    const files = {
      ...WEB_CHART,
      "ks.yaml": fluxKustomization("apps", "./apps"),
      "apps/web.yaml": release("a", "safe.yaml") + release("b", "unsafe.yaml") + release("c", "safe.yaml"),
      "safe.yaml": "privileged: false\nmemory: 64Mi\n",
      "unsafe.yaml": "privileged: true\nmemory: 64Mi\n",
    };
    const [{ env, notes }, TMPDIR] = [noting("helm", 'for last; do :; done; echo "$last"'), folderWith({})];
    const { report } = verdictOn(files, ["--no-cache"], { ...env, TMPDIR });
    expect(
      report.findings.filter(({ rule }) => rule === "privileged-container").map(({ object }) => object.name),
    ).toEqual(["b"]);
    expect([notes().length, new Set(notes()).size, readdirSync(TMPDIR)]).toEqual([3, 2, []]);
  });
});
