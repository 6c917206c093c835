import { expect, it } from "vitest";
import { folderWith } from "../../support/cli.ts";
import { listing, verdictOn } from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { deployment, PRIVILEGED, patch } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const BASE = "https://git.example/vendor/tool//deploy?ref=v1.2.3";
const FOUND = "privileged-container web.yaml: privileged: true";
const WEB = { "web.yaml": deployment("web", PRIVILEGED) };

describeUnless([missingPrograms("kustomize")], "a kustomization with a part that cannot be had", () => {
  it("is built without a remote base, and without what is meant for its objects", () => {
    const { findings, unrendered, status } = verdictOn({
      ...WEB,
      "both.yaml": `${patch("tool", "- {name: app, image: a:1}\n")}---\n${patch("web", "- {name: app, image: a:latest}\n")}`,
      "kustomization.yaml": `${listing(BASE, "web.yaml")}patches: [{path: both.yaml}]
replicas: [{name: tool, count: 2}]
configMapGenerator: [{name: tool, behavior: merge, literals: [a=b]}]
replacements: [{source: {kind: Service, name: tool}, targets: [{select: {name: web}, fieldPaths: [metadata.name]}]}]
`,
    });
    expect(findings).toEqual(["image-tag-latest both.yaml: - {name: app, image: a:latest}", FOUND]);
    expect([status, unrendered]).toEqual([2, [`kustomization.yaml: - ${BASE}`]]);
  });

  it("is built without a missing patch, a generator without its file, and a base that does not parse", () => {
    const { findings, report } = verdictOn({
      ...WEB,
      "kustomization.yaml": `${listing("web.yaml", "base")}patches: [{path: absent.yaml}]\nsecretGenerator: [{name: a, envs: [.env]}]\n`,
      "base/kustomization.yaml": "resources: [\n",
    });
    expect([findings, report.errors.length]).toEqual([[FOUND], 3]);
  });

  it("is built without a generator that is a plugin", () => {
    const files = {
      ...WEB,
      "kustomization.yaml": `${listing("web.yaml")}generators: [secrets.yaml]\n`,
      "secrets.yaml": "apiVersion: viaduct.ai/v1\nkind: ksops\nmetadata: {name: secrets}\nfiles: [db.enc.yaml]\n",
    };
    expect(verdictOn(files)).toMatchObject({ status: 2, findings: [FOUND] });
    const accepting = "unrendered: [{paths: [secrets.yaml], reason: CI has no key}]\n";
    expect(verdictOn({ ...files, "wardpack.yaml": accepting })).toMatchObject({ status: 1, findings: [FOUND] });
  });

  it("takes a remote base from a mapped folder, and points at the entry for what it holds", () => {
    const vendor = folderWith({ "deploy/kustomization.yaml": listing("../web.yaml"), ...WEB });
    const { findings, status } = verdictOn({
      "kustomization.yaml": listing(BASE),
      "wardpack.yaml": `repositories: {"https://git.example/vendor/tool": "${vendor}"}\n`,
    });
    expect([status, findings]).toEqual([1, [`privileged-container kustomization.yaml: - ${BASE}`]]);
  });

  it("lets a remote base read nothing outside its repository", () => {
    const outside = folderWith({ "tool/deploy/kustomization.yaml": listing("../../web.yaml"), ...WEB });
    const { findings, reasons, unrendered } = verdictOn({
      "kustomization.yaml": listing(BASE),
      "wardpack.yaml": `repositories: {"https://git.example/vendor/tool": "${outside}/tool"}\n`,
    });
    expect([findings, unrendered, reasons]).toEqual([
      [],
      [`kustomization.yaml: - ${BASE}`],
      expect.stringContaining("outside the source"),
    ]);
  });
});
