import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import type { Config } from "../../../host/config/config.ts";
import type { Origin } from "../../../host/model/origin.ts";
import type { Job, Renderer } from "../../../host/render/plan.ts";
import { RENDERERS } from "../../../host/renderers/index.ts";
import { Disk } from "../../../host/system/disk.ts";
import { Overlay } from "../../../host/workspace/overlay.ts";
import type { Workspace } from "../../../host/workspace/workspace.ts";
import { folderWith } from "../../support/cli.ts";
import { pod, privilegedPod } from "../../support/objects.ts";
import { pipelineOver } from "../../support/pipeline.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

const SELECT = { select: ["privileged-container"] };
const bytesOf = (object: object) => Buffer.from(stringify(object));

describe("an overlay", () => {
  it("is judged in place of the disk, new files included, and leaves the disk alone", async () => {
    const root = folderWith({ "a.yaml": stringify(privilegedPod({ name: "a" })) });
    const overlay = Overlay.withFiles(new Disk(), [
      [join(root, "a.yaml"), bytesOf(pod({}, { name: "a" }))],
      [join(root, "b.yaml"), bytesOf(privilegedPod({ name: "b" }))],
    ]);
    const { findings, objects } = await pipelineOver(overlay, SELECT).check({ paths: [root] });
    expect([objects, findings.map(({ file }) => file)]).toEqual([2, [join(root, "b.yaml")]]);
    expect(readFileSync(join(root, "a.yaml"), "utf8")).toContain("privileged: true");
  });

  it("holds the settings too", async () => {
    const root = folderWith({ "a.yaml": stringify(privilegedPod()) });
    const settings = bytesOf({ rules: { "privileged-container": "warning" } });
    const overlay = Overlay.withFiles(new Disk(), [[join(root, "wardpack.yaml"), settings]]);
    const { findings } = await pipelineOver(overlay, SELECT).check({ paths: [root] });
    expect(findings.map(({ severity }) => severity)).toEqual(["warning"]);
  });
});

describeUnless([missingPrograms("helm", "kustomize")], "an overlay's files", () => {
  it.each([
    [
      "base/pod.yaml",
      { "base/kustomization.yaml": "resources: [pod.yaml]", "prod/kustomization.yaml": "resources: [../base]" },
    ],
    ["chart/templates/pod.yaml", { "chart/Chart.yaml": "{apiVersion: v2, name: shop, version: 1.0.0}" }],
  ])("reach the real program: %s", async (file, others) => {
    const root = folderWith({ ...others, [file]: stringify(pod()) });
    const overlay = Overlay.withFiles(new Disk(), [[join(root, file), bytesOf(privilegedPod())]]);
    const pipeline = pipelineOver(new Disk(), SELECT, { renderers: RENDERERS });
    const found = async (workspace?: Workspace) =>
      (await pipeline.judge({ paths: [root] }, workspace)).results.findings.map((each) => [
        each.file,
        each.renderings?.length,
      ]);
    expect([await found(), await found(overlay), await found()]).toEqual([[], [[join(root, file), 1]], []]);
  });
});

describe("the render queue", () => {
  /** An object of the kind Release renders to what its spec holds, which may be another Release. */
  function releases(next = (release) => release.spec): Renderer {
    const jobFor = (text: string, parent: Origin, config: Config): Job => ({
      key: text,
      label: "release",
      config,
      async run() {
        const output = Buffer.from(JSON.stringify(next(JSON.parse(text))));
        const origin = { trace: (field) => parent.trace({ ...field, path: `/spec${field.path}` }, false) };
        const rendered = { by: { tool: "release", path: "release" }, identity: String(output), origin };
        return { set: [{ file: "output", read: () => output, isExpected: true, rendered }], errors: [], used: [] };
      },
    });
    return {
      async discover({ files, outputs }, plan, { workspace, configs }) {
        const config = await configs.inFolder(".");
        for (const { path, realPath } of files) {
          plan.withheld.set(realPath, "a release");
          plan.jobs.push(
            jobFor(String(workspace.read(path)), { trace: (field) => ({ file: `${path}#${field.path}` }) }, config),
          );
        }
        for (const { read, rendered } of outputs.flatMap(({ set }) => set))
          if (JSON.parse(String(read())).kind === "Release")
            plan.jobs.push(jobFor(String(read()), rendered.origin, config));
      },
    };
  }
  const release = (spec: object) => ({ apiVersion: "example.com/v1", kind: "Release", metadata: { name: "a" }, spec });
  const check = (object: object, renderer: Renderer) => {
    const file = join(folderWith({ "a.json": JSON.stringify(object) }), "a.json");
    const podSpecs = [{ kinds: ["example.com/Release"], exclude: ["spec"] }];
    return pipelineOver(new Disk(), { ...SELECT, overrides: { podSpecs } }, { renderers: [renderer] }).check({
      paths: [file],
    });
  };

  it("renders what a rendering gives, and follows a finding up the chain of origins", async () => {
    const { findings, errors } = await check(release(release(privilegedPod())), releases());
    expect(errors).toEqual([]);
    expect(findings.map(({ file }) => file.split("#")[1])).toEqual([
      "/spec/spec/spec/containers/0/securityContext/privileged",
    ]);
  });

  it("ends a cycle", async () => {
    const { objects, errors } = await check(
      release({}),
      releases((itself) => itself),
    );
    expect([objects, errors]).toEqual([1, []]);
  });

  it("refuses a chain without an end", async () => {
    const { errors } = await check(release({}), releases(release));
    expect(errors).toEqual([{ file: "release", message: expect.stringContaining("past the limit of 200 rounds") }]);
  });
});
