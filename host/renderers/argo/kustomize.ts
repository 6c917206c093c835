/** Renders a source that is a kustomization, with the edits that Argo CD makes to it. */

import { join } from "node:path";
import type { SourceNode } from "../../document/node.ts";
import { derived, fieldsOf, highlightOf } from "../../render/derived.ts";
import { isWithin } from "../../util/paths.ts";
import { isMap } from "../../util/values.ts";
import { typeOf } from "../../workspace/workspace.ts";
import { editedKustomization } from "../gitops/builds.ts";
import { objectIdOf } from "../gitops/controller.ts";
import { chartFileOf } from "../gitops/release.ts";
import { buildObjects } from "../kustomize/build.ts";
import { Graph } from "../kustomize/graph.ts";
import { targetFlags } from "../kustomize/helm-flags.ts";
import { type Kustomization, kustomizationIn, type Obstacle } from "../kustomize/kustomization.ts";
import { fault } from "../kustomize/obstacles.ts";
import { isRemote } from "../kustomize/references.ts";
import { foreignFilesOf, unrenderedOf, unseenIn } from "../kustomize/render.ts";
import { UNKNOWN_REVISION } from "./environment.ts";
import type { Part, PartOutput } from "./part.ts";

/** Gives a value that one node supplies as a whole. */
function from(node: SourceNode, value: unknown): SourceNode {
  return derived(value, node, () => highlightOf(node));
}

/** An entry is `name=image` or an image, and a `*` keeps what the kustomization has. */
function imagesOf(own: SourceNode[], given: SourceNode[], { expand }: Part): unknown[] {
  const images = new Map<string, unknown>(own.map((image) => [image.field("name").text, image]));
  for (const entry of given) {
    const [, old, image = "", tag, digest] =
      /^(?:([^=]*)=)?(.*?)(?::([^:/@]*))?(?:@(.*))?$/s.exec(expand(entry.text)) ?? [];
    const name = old ?? image;
    const earlier = own.find((each) => each.field("name").text === name);
    const field = (key: string, text: string | undefined) =>
      text === "*" ? earlier?.field(key) : text ? from(entry, text) : undefined;
    images.set(name, {
      name,
      newName: field("newName", old && image),
      newTag: field("newTag", tag),
      digest: field("digest", digest),
    });
  }
  // Kustomize sorts the list as it edits it, and one entry may rename what the next one names.
  return [...images].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, image]) => image);
}

function editsOf(kustomize: SourceNode, own: SourceNode, part: Part, obstacles: Obstacle[]): Record<string, unknown> {
  const given = (field: string): SourceNode | undefined =>
    kustomize.get(field).text ? kustomize.get(field) : undefined;
  const appended = (field: string, items: unknown[]) =>
    items.length > 0 ? [...own.select(`${field}[]`), ...items] : undefined;
  const pairsOf = (field: string, expands: boolean) =>
    Object.entries(fieldsOf(kustomize.get(field))).map(
      ([key, node]) => [key, expands ? from(node, part.expand(node.text)) : node] as const,
    );
  const added = (field: string, pairs: ReturnType<typeof pairsOf>, force: string) => {
    const known = fieldsOf(own.field(field));
    for (const [key, node] of kustomize.get(force).value === true ? [] : pairs)
      if (Object.hasOwn(known, key))
        obstacles.push(fault(node, `the kustomization's ${field} has "${key}" already`, `set ${force}`));
    return pairs.length > 0 ? { ...known, ...Object.fromEntries(pairs) } : undefined;
  };
  const labels = pairsOf("commonLabels", true);
  const isApart = kustomize.get("labelWithoutSelector").value === true && labels.length > 0;
  const includeTemplates = kustomize.get("labelIncludeTemplates").value === true;
  const replicas = kustomize
    .select("replicas[]")
    .map((entry) => ({ name: entry.get("name"), count: from(entry.get("count"), Number(entry.get("count").value)) }));
  const isScaled = (entry: SourceNode): boolean => replicas.some(({ name }) => name.text === entry.field("name").text);
  const mayLack = kustomize.get("ignoreMissingComponents").value === true;
  const exists = ({ text }: SourceNode): boolean =>
    isRemote(text) || typeOf(part.source.files, join(part.folder, text)) !== undefined;
  const isListed = ({ text }: SourceNode): boolean =>
    own.select("components[]").some((each) => join(each.text) === join(text));
  const images = kustomize.select("images[]");
  for (const entry of images.filter(({ text }) => !/[=:@$]/.test(text)))
    obstacles.push(fault(entry, "an image needs a new name, a tag or a digest", "add one"));
  if (includeTemplates && !isApart && labels.length > 0)
    obstacles.push(fault(kustomize.get("labelIncludeTemplates"), "this needs labelWithoutSelector", "set that too"));
  return {
    ...{ namePrefix: given("namePrefix"), nameSuffix: given("nameSuffix"), namespace: given("namespace") },
    images: images.length > 0 ? imagesOf(own.select("images[]"), images, part) : undefined,
    replicas:
      replicas.length > 0 ? [...own.select("replicas[]").filter((entry) => !isScaled(entry)), ...replicas] : undefined,
    commonLabels: isApart ? undefined : added("commonLabels", labels, "forceCommonLabels"),
    labels: appended("labels", isApart ? [{ pairs: Object.fromEntries(labels), includeTemplates }] : []),
    commonAnnotations: added(
      "commonAnnotations",
      pairsOf("commonAnnotations", kustomize.get("commonAnnotationsEnvsubst").value === true),
      "forceCommonAnnotations",
    ),
    patches: appended("patches", kustomize.select("patches[]")),
    components: appended(
      "components",
      kustomize.select("components[]").filter((entry) => !isListed(entry) && (!mayLack || exists(entry))),
    ),
  };
}

/** Only where the input has Argo CD's settings is it known what they do not allow. */
function refusedBySettings(root: Kustomization, { site, application, spec }: Part): Obstacle[] {
  const settings = site.find("ConfigMap", application.name.namespace, "argocd-cm");
  if (!settings || spec.field("kustomize.version").text) return [];
  const options = settings.node.get("data").get("kustomize.buildOptions").text;
  const lacks = (at: SourceNode, what: string, flag: string): Obstacle =>
    fault(at, `${what}, which Argo CD's settings do not allow`, `add ${flag} to kustomize.buildOptions in argocd-cm`);
  return root.closure().flatMap(({ root: fields, folder, links }) => {
    const [chart] = options.includes("--enable-helm") ? [] : (fields?.select("helmCharts[]") ?? []);
    const isOutside = ([path, real]: [string, string]): boolean =>
      !isWithin(folder, real) && typeOf(site.context.workspace, path) === "file";
    const outside = options.includes("LoadRestrictionsNone") ? undefined : links.find(isOutside);
    const entry = outside && fields?.select("resources[]").find(({ text }) => join(folder, text) === outside[0]);
    return [
      ...(chart ? [lacks(chart, "it inflates a chart", "--enable-helm")] : []),
      ...(outside && fields
        ? [lacks(entry ?? fields, "it reads a file outside its folder", "--load-restrictor LoadRestrictionsNone")]
        : []),
    ];
  });
}

export async function renderKustomization(part: Part): Promise<PartOutput> {
  const { application, spec, source, folder, config, site } = part;
  const { context } = site;
  const { files } = source;
  const marker = kustomizationIn(files, folder) ?? join(folder, "kustomization.yaml");
  const [own] = (await context.sources.read(files.realPath(marker))).documents;
  const obstacles: Obstacle[] = [];
  const edits = own && isMap(own.value) ? editsOf(spec.get("kustomize"), own, part, obstacles) : {};
  const isEdited = Object.values(edits).some((edit) => edit !== undefined);
  const root = await new Graph(context, { files, fetchesFor: config }).load(
    marker,
    isEdited ? editedKustomization(own, edits, spec) : undefined,
  );
  const foreign = source.foreign.map((each) => ({ root: each, by: spec.get("path") }));
  const flagsOf = (field: string, flag: string): string[] =>
    spec
      .select(`kustomize.${field}`)
      .flatMap(({ text }) => (/^\w[\w./+-]*$/.test(text) ? [`--helm-${flag}=${text}`] : []));
  // Argo CD gives its cluster's version unless the Application names one, and the last flag wins.
  const helmFlags = [
    ...targetFlags(config, context),
    ...flagsOf("kubeVersion", "kube-version"),
    ...flagsOf("apiVersions[]", "api-versions"),
  ];
  const built = await buildObjects(root, context, { foreign, helmFlags });
  built.obstacles.push(...obstacles, ...refusedBySettings(root, part));
  const charts = root.closure().flatMap((node) => node.charts);
  const unknowns = JSON.stringify(root.root?.value)?.includes(UNKNOWN_REVISION) ? [UNKNOWN_REVISION] : [];
  return {
    objects: built.objects?.map((object) => ({ ...object, unknowns })),
    unrendered: await unrenderedOf(built, objectIdOf(application), [...foreign, ...foreignFilesOf(root)]),
    unseen: unseenIn(built),
    reads: [...root.inputs(), ...charts.map(chartFileOf)],
    charts: built.objects && charts,
    isAsked: charts.some((chart) => context.scope.hasAskedIn(chart)),
    shaping: root
      .closure()
      .flatMap(({ file, parts }) => [file, ...[...parts].flatMap(([path, role]) => (role === "patch" ? [] : [path]))]),
  };
}
