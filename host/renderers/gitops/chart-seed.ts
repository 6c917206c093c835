/** Gives the objects of a chart that no deployer installs, so that the deployers among them can be followed. */

import { join } from "node:path";
import type { Input } from "../../model/input.ts";
import { derived, highlightOf } from "../../render/derived.ts";
import { bareObject, nameOf, type RenderedObject } from "../../render/objects.ts";
import type { Job, RenderContext } from "../../render/plan.ts";
import { pointerOf } from "../../util/json-pointer.ts";
import { flatMapAsync } from "../../util/lists.ts";
import { copiedFrom } from "./copies.ts";
import { chartFileOf } from "./release.ts";

export async function objectsOfChart(
  set: Input[],
  { asWritten }: Job,
  { sources }: RenderContext,
): Promise<RenderedObject[] | undefined> {
  const [chart] = asWritten ? (await sources.read(chartFileOf(asWritten.folder))).documents : [];
  if (!asWritten || !chart) return undefined;
  const files = [join(asWritten.folder, "values.yaml"), ...(asWritten.valuesFiles ?? [])];
  const values = await flatMapAsync(files, async (file) => (await sources.read(file)).documents);
  const objectOf = async ({ read, rendered, file }: Input): Promise<RenderedObject> => {
    const value = (await sources.parse(read())).documents[0]?.value;
    const node = derived(value, chart, (keys) => {
      const copied = copiedFrom(values, value, keys, sources);
      if (copied) return { node: copied, form: "object" };
      const field = { object: nameOf(value), path: pointerOf(keys), rule: "", message: "" };
      const { line, column } = rendered?.origin.trace(field, false) ?? {};
      return { ...highlightOf(chart), place: { file, line, column } };
    });
    const identity = rendered?.identity ?? file;
    return {
      ...bareObject(node, identity),
      isTemplated: true,
      delivery: { isFinal: true, isFromChart: true },
    };
  };
  return Promise.all(set.map(objectOf));
}
