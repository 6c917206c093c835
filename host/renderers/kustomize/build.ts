/** Renders one kustomization into a set whose findings lead back to the sources. */

import type { Config } from "../../config/config.ts";
import { childOf } from "../../document/node.ts";
import type { Input, Rendered } from "../../model/input.ts";
import type { Origin } from "../../model/origin.ts";
import type { Rendering } from "../../model/results.ts";
import { fieldPathOf, sourceKeyOf } from "../../render/field-path.ts";
import { framedLocationOf } from "../../render/location.ts";
import { failed, type JobOutput, type RenderContext } from "../../render/plan.ts";
import { failureOf } from "./failure.ts";
import { errorsOf, type Kustomization } from "./graph.ts";
import { type Lineage, lineagesOf, matchLineages } from "./lineage.ts";
import { locate } from "./locate.ts";
import { runKustomize } from "./run.ts";

const MISSING =
  "neither kustomize nor kubectl is on PATH; install one, or add --no-render to read the files as they are";

interface Build {
  root: Kustomization;
  config: Config;
  isAsked(file: string): boolean;
}

function renderedOf(value: unknown, lineage: Lineage | undefined, build: Build, context: RenderContext): Rendered {
  const { root, config, isAsked } = build;
  const { scope, sources } = context;
  const source = lineage?.origin.document.path ?? root.file;
  const written = JSON.stringify(
    lineage
      ? [source, lineage.kind, lineage.names[0], lineage.namespaces[0]]
      : [source, childOf(value, "kind"), childOf(value, "metadata")],
  );
  const trace: Origin["trace"] = (finding, wantsExcerpt) => {
    const fieldPath = fieldPathOf(value, finding.path);
    const highlight = lineage && locate(lineage, fieldPath, finding.imagePart ?? "name");
    const file = highlight?.node.document.path ?? root.file;
    if (scope.isExcluded(file, config) || !(isAsked(file) || isAsked(source))) return undefined;
    const location = highlight ? framedLocationOf(highlight, sources, wantsExcerpt) : { file: scope.nameOf(file) };
    const given = [...(lineage?.affixes ?? []), `"${finding.object.namespace}"`];
    const writtenName = lineage && { namespace: lineage.namespaces[0] ?? "", name: lineage.names[0] ?? "" };
    return { ...location, writtenName, sourceKey: sourceKeyOf(written, finding, fieldPath, given) };
  };
  const isCounted = isAsked(source) || (!scope.isExcluded(source, config) && lineage?.shapedBy.some(isAsked));
  const by: Rendering = { tool: "kustomize", path: scope.nameOf(root.folder) };
  return { by, identity: isCounted ? written : undefined, origin: { trace } };
}

export async function buildKustomization(build: Build, context: RenderContext): Promise<JobOutput> {
  const { root, isAsked } = build;
  const { options, scope, sources } = context;
  const allowed = { remote: options.allowsRemote, plugin: options.allowsPlugins, broken: false };
  const obstacles = root.closure().flatMap((node) => node.obstacles);
  const barring = obstacles.filter(({ kind }) => !allowed[kind]);
  if (barring.length > 0) return failed(...(await errorsOf(barring)));

  const file = scope.nameOf(root.file);
  const result = await runKustomize(root, context);
  if (result.status === "missing") return failed({ file, message: MISSING });
  if (result.status === "failed") return failed(...(await failureOf(root, result.complaint, context)));

  const { documents, fault } = await sources.parse(result.output);
  const values = documents.map(({ value }) => value);
  const lineages = matchLineages(values, await lineagesOf(root, sources), obstacles.length === 0);
  // Which objects a resource or a patch goes into is known, but any other file may shape them all.
  const mayShapeAll = root
    .closure()
    .some(({ file, parts }) => isAsked(file) || [...parts].some(([part, role]) => role !== "patch" && isAsked(part)));
  const set = documents.map(({ value, span }, index): Input => {
    const lineage = lineages[index];
    const rendered = renderedOf(value, lineage, build, context);
    return {
      file: lineage?.origin.document.text.file ?? file,
      read: () => result.output.subarray(span.start, span.end),
      isExpected: true,
      isContext: rendered.identity === undefined && !mayShapeAll,
      rendered,
    };
  });
  const errors = fault ? [{ file, message: `once rendered, ${fault.message}` }] : [];
  return { set, errors, used: root.inputs().filter(isAsked) };
}
