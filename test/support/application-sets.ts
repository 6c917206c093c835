/** Small ApplicationSets, and what they come to without starting the command. */
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { reasonOf } from "../../host/model/unrendered.ts";
import { lazyRemote } from "../../host/remote/lazy.ts";
import { RENDERERS } from "../../host/renderers/index.ts";
import { Disk } from "../../host/system/disk.ts";
import { folderWith } from "./cli.ts";
import { configMap, manifest, SHOP_URL } from "./gitops.ts";
import { pipelineOver } from "./pipeline.ts";
import type { Files } from "./rendering.ts";

export const IN_CLUSTER = "https://kubernetes.default.svc";

export function list(...elements: object[]) {
  return { list: { elements } };
}

export function git(fields: object) {
  return { git: { repoURL: SHOP_URL, revision: "HEAD", ...fields } };
}

/** Its Applications deploy the folder `app`, and hold `shown` in an annotation. */
export function applicationSet(generators: object[], name: string, shown = "", spec: object = {}, own: object = {}) {
  const template = {
    metadata: { name, annotations: { shown } },
    spec: {
      project: "default",
      destination: { server: IN_CLUSTER, namespace: "shop" },
      source: { repoURL: SHOP_URL, path: "app" },
      ...own,
    },
  };
  return manifest("argoproj.io/v1alpha1", "ApplicationSet", "argocd/shop", { spec: { generators, template, ...spec } });
}

export function clusterSecret(name: string, labels: object = {}, data: object = {}) {
  return manifest("v1", "Secret", `argocd/${name}`, {
    metadata: { labels: { "argocd.argoproj.io/secret-type": "cluster", ...labels } },
    stringData: { name, server: `https://${name}.example`, ...data },
  });
}

export function shopWith(files: Files) {
  const settings = `repositories: {"${SHOP_URL}": .}\n${files["wardpack.yaml"] ?? ""}`;
  return folderWith({ "app/app.yaml": configMap("app", {}), ...files, "wardpack.yaml": settings });
}

/** Each finding and omission comes with the text of its line. `asked` are the files to name under `--within`. */
export async function generatedFrom(files: Files, asked?: string[]) {
  const folder = shopWith(files);
  const pipeline = pipelineOver(new Disk(), {}, { renderers: RENDERERS, remote: lazyRemote({ allowsRemote: false }) });
  const target = asked ? { paths: asked.map((file) => join(folder, file)), within: folder } : { paths: [folder] };
  const { results, collected } = await pipeline.judge(target);
  const at = ({ file, line = 1 }: { file: string; line?: number }) =>
    `${relative(folder, file)}: ${readFileSync(file, "utf8").split("\n")[line - 1]?.trim()}`;
  const texts = collected.sets.flat().flatMap((input) => (input.rendered ? input.read().toString() : []));
  const applications = texts.filter((text) => text.includes('"kind":"Application"')).map((text) => JSON.parse(text));
  return {
    results,
    applications,
    shown: Object.fromEntries(applications.map(({ metadata }) => [metadata.name, metadata.annotations?.shown])),
    unrendered: results.unrendered.map((each) => `${at(each)} | ${reasonOf(each)}`),
    findingsOf: (rule: string) => results.findings.filter((each) => each.rule === rule).map(at),
  };
}
