/** Renders one kustomization into a set whose findings lead back to the sources. */

import type { Rendering } from "../../../check/results.ts";
import type { Input, Rendered } from "../../inputs.ts";
import { framedPlaceOf } from "../place.ts";
import { type Context, failed, type Product } from "../plan.ts";
import { childOf } from "../spot.ts";
import { faultOf, trailOf } from "../trail.ts";
import { failureOf } from "./failure.ts";
import { errorsOf, type Kustomization } from "./graph.ts";
import { type Lineage, lineagesOf, matchLineages } from "./lineage.ts";
import { locate } from "./locate.ts";
import { runKustomize } from "./run.ts";

const MISSING =
  "neither kustomize nor kubectl is on PATH; install one, or add --no-render to read the files as they are";

type IsAsked = (file: string) => boolean;

class Tracer {
  readonly #by: Rendering;

  constructor(
    private readonly root: Kustomization,
    private readonly isAsked: IsAsked,
    private readonly context: Context,
  ) {
    this.#by = { tool: "kustomize", path: context.scope.nameOf(root.folder) };
  }

  rendered(value: unknown, lineage: Lineage | undefined): Rendered {
    const { root, isAsked, context } = this;
    const source = lineage?.origin.fragment.path ?? root.file;
    const written = JSON.stringify(
      lineage
        ? [source, lineage.kind, lineage.names[0], lineage.namespaces[0]]
        : [source, childOf(value, "kind"), childOf(value, "metadata")],
    );
    const trace: Rendered["trace"] = (object, finding, wantsExcerpt) => {
      const trail = trailOf(value, finding.path);
      const mark = lineage && locate(lineage, trail, finding.rule);
      const file = mark?.spot.fragment.path ?? root.file;
      if (context.scope.isExcluded(file) || !(isAsked(file) || isAsked(source))) return undefined;
      const place = mark ? framedPlaceOf(mark, context.sources, wantsExcerpt) : { file: context.scope.nameOf(file) };
      const given = [...(lineage?.affixes ?? []), `"${object.namespace}"`];
      const writtenName = lineage && { namespace: lineage.namespaces[0] ?? "", name: lineage.names[0] ?? "" };
      return { ...place, writtenName, fault: faultOf(written, finding, trail, given) };
    };
    const isCounted = isAsked(source) || (!context.scope.isExcluded(source) && lineage?.shapedBy.some(isAsked));
    return { by: this.#by, identity: isCounted ? written : undefined, trace };
  }
}

export async function buildKustomization(root: Kustomization, isAsked: IsAsked, context: Context): Promise<Product> {
  const { options, scope, sources } = context;
  const allowed = { remote: options.allowsRemote, plugin: options.allowsPlugins, broken: false };
  const obstacles = root.closure().flatMap((node) => node.obstacles);
  const barring = obstacles.filter(({ kind }) => !allowed[kind]);
  if (barring.length > 0) return failed(...(await errorsOf(barring)));

  const file = scope.nameOf(root.file);
  const outcome = await runKustomize(root, options);
  if (outcome.status === "missing") return failed({ file, message: MISSING });
  if (outcome.status === "failed") return failed(...(await failureOf(root, outcome.complaint, context)));

  const { documents, fault } = await sources.parse(outcome.output);
  const values = documents.map(({ value }) => value);
  const lineages = matchLineages(values, await lineagesOf(root, sources), obstacles.length === 0);
  const tracer = new Tracer(root, isAsked, context);
  const set = documents.map(({ value, span }, index): Input => {
    const lineage = lineages[index];
    return {
      file: lineage?.origin.fragment.text.file ?? file,
      read: () => outcome.output.subarray(span.start, span.end),
      isExpected: true,
      rendered: tracer.rendered(value, lineage),
    };
  });
  return {
    set,
    errors: fault ? [{ file, message: `once rendered, ${fault.message}` }] : [],
    used: root.inputs().filter(isAsked),
  };
}
