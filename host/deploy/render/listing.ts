/** Lists what the input deploys, as YAML with comments on where it comes from, or as a List in JSON. */

import { dirname } from "node:path";
import type { Reader } from "../../model/checker.ts";
import type { Input, InputSet } from "../../model/input.ts";
import { isAskedAbout } from "../../model/input.ts";
import type { Results } from "../../model/results.ts";
import { objectsIn } from "../../pipeline/objects.ts";
import { jsonAsYaml } from "../../report/json-as-yaml.ts";
import { jsonList } from "../../report/json-text.ts";
import { describeRendering } from "../../report/wording.ts";
import { groupedBy } from "../../util/lists.ts";
import { withoutControls } from "../../util/printable.ts";
import { formatLocation } from "../../util/words.ts";
import type { Maskable } from "./masking.ts";
import { rewritten } from "./scalars.ts";

export interface ListedObject extends Maskable {
  /** The first object of a set has this, if there are several sets or it is a cluster. */
  heading?: string;
  source: string;
}

function isDeployed({ delivery }: Input): boolean {
  return !delivery?.isUndeployed && delivery?.unusedBy === undefined;
}

/** `clusters` are the ids of all that are listed. */
function headingOf({ file, rendered, delivery }: Input, clusters: number[]): string {
  if (delivery?.cluster) {
    const start = `${rendered?.by.path ?? dirname(file)}/`.replace(/\/+$/, "/");
    return `Cluster ${clusters.indexOf(delivery.cluster.id) + 1} of ${clusters.length}, from ${start}`;
  }
  return rendered ? `Rendered from ${describeRendering(rendered.by)}` : "Files as they are written";
}

/** Objects keep the order of their files, and of their renderer's output. What cannot be read is left in `results`. */
export async function listObjects(sets: InputSet[], reader: Reader, results: Results): Promise<ListedObject[]> {
  const asked = sets.flatMap((set) =>
    set.filter((input) => isDeployed(input) && isAskedAbout(input)).map((input) => ({ input, set })),
  );
  const groups = groupedBy(asked, ({ input, set }) => input.delivery?.cluster?.id ?? set);
  const clusters = [...groups.keys()].filter((key) => typeof key === "number");
  const listed: ListedObject[] = [];
  for (const group of groups.values()) {
    let needsHeading = groups.size > 1 || clusters.length > 0;
    for (const { input } of group) {
      for (const { json, file, line, rendering } of await objectsIn(reader, input, results)) {
        const source = `${formatLocation({ file, line })}${rendering ? `, rendered from ${describeRendering(rendering)}` : ""}`;
        const heading = needsHeading ? headingOf(input, clusters) : undefined;
        listed.push({ json, secrets: input.rendered?.secrets ?? [], heading, source });
        needsHeading = false;
      }
    }
  }
  return listed;
}

/** A file's own text is never copied, since its comments may hold secrets. */
export function* asYaml(objects: ListedObject[]): Generator<string> {
  for (const { heading, source, json } of objects) {
    const comments = [...(heading ? [`===== ${heading} =====`] : []), `Source: ${source}`];
    yield `---\n${comments.map((comment) => `# ${withoutControls(comment)}\n`).join("")}${jsonAsYaml(json)}`;
  }
}

export function* asList(objects: ListedObject[]): Generator<string> {
  yield '{"apiVersion":"v1","kind":"List","items":';
  yield* jsonList(objects, ({ json }) => rewritten(json, { scalar: String }));
  yield "}\n";
}
