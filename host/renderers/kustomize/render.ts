/** Renders a kustomization that no deployer asks for, as `kustomize build` would. */

import { relative, resolve } from "node:path";
import type { Config } from "../../config/config.ts";
import type { Unrendered, Unseen } from "../../model/deployment.ts";
import { placeOf } from "../../render/location.ts";
import { inputOf, type RenderingScope } from "../../render/objects.ts";
import type { JobOutput, RenderContext } from "../../render/plan.ts";
import { isWithin } from "../../util/paths.ts";
import { formatLocation } from "../../util/words.ts";
import { type Built, buildObjects } from "./build.ts";
import { Graph } from "./graph.ts";
import { helmFlagsFor } from "./helm-flags.ts";
import type { ForeignFiles, Kustomization } from "./kustomization.ts";
import { placeOfObstacle } from "./obstacles.ts";

interface Build {
  root: Kustomization;
  config: Config;
  isAsked(file: string): boolean;
}

/** An obstacle in one of the `foreign` files is reported at what asks for them. */
export function unrenderedOf(
  { objects, obstacles }: Built,
  object: Unrendered["object"],
  foreign: ForeignFiles[] = [],
): Promise<Unrendered[]> {
  return Promise.all(
    obstacles.map(async (obstacle) => {
      const { cause, remedy, isFault, outside, mayFollowFromOthers } = obstacle;
      let { detail } = obstacle;
      let place = await placeOfObstacle(obstacle);
      for (const { root, by } of foreign.toReversed()) {
        if (!isWithin(root, resolve(place.file))) continue;
        detail = `${detail ?? cause}, in its source's ${formatLocation({ ...place, file: relative(root, place.file) || "file" })}`;
        place = placeOf(by);
      }
      const { file, line, column } = place;
      return {
        object,
        file,
        line,
        column,
        cause,
        detail,
        remedy,
        isFault,
        outside,
        mayFollowFromOthers,
        isPartial: objects !== undefined,
      };
    }),
  );
}

/** `anything` stands for all that the build could have made. */
export function unseenIn({ objects, obstacles }: Built, anything: Unseen = {}): Unseen[] {
  return obstacles.flatMap(({ unseen }) => (objects && unseen) ?? anything);
}

export function foreignFilesOf(root: Kustomization): ForeignFiles[] {
  return root.closure().flatMap(({ foreign }) => foreign);
}

/** Which objects a resource or a patch goes into is known, but any other file may shape them all. */
export function mayShapeAll(root: Kustomization, isAsked: Build["isAsked"]): boolean {
  return root
    .closure()
    .some(({ file, parts }) => isAsked(file) || [...parts].some(([part, role]) => role !== "patch" && isAsked(part)));
}

export async function renderKustomization(
  { root: planned, config, isAsked }: Build,
  context: RenderContext,
): Promise<JobOutput> {
  // Planning fetches nothing, and a build notes in its kustomizations what it leaves out.
  const root = await new Graph(context, { fetchesFor: config }).load(planned.marker);
  const built = await buildObjects(root, context, { helmFlags: helmFlagsFor(root, config, context) });
  const name = context.scope.nameOf(root.folder);
  const rendering: RenderingScope = { by: { tool: "kustomize", path: name }, config, owner: root.file, isAsked };
  const isJudgedWhole = mayShapeAll(root, isAsked);
  const set = (built.objects ?? []).map((object) => {
    const input = inputOf(object, rendering, context);
    return { ...input, isContext: input.rendered?.identity === undefined && !isJudgedWhole };
  });
  const object = { apiVersion: "kustomize.config.k8s.io/v1beta1", kind: "Kustomization", name };
  return {
    ...{ set, objects: built.objects, errors: [] },
    used: built.objects ? planned.inputs().filter(isAsked) : [],
    unrendered: await unrenderedOf(built, object, foreignFilesOf(root)),
    unseen: unseenIn(built),
  };
}
