/** This is the list generator. */

import type { SourceNode } from "../../../document/node.ts";
import { fieldsOf } from "../../../render/derived.ts";
import { isMap } from "../../../util/values.ts";
import { documentIn } from "../../gitops/data.ts";
import { type Fields, flattened, type Generated, wrongGenerator } from "./parameters.ts";
import type { Run } from "./run.ts";

/** Without Go templates an element holds only strings, and a map of them under `values`. */
function plainFieldsOf(element: SourceNode): Fields {
  const { values, ...others } = fieldsOf(element);
  if (values && !isMap(values.value)) throw wrongGenerator(values, 'an element\'s "values" must be a map');
  const odd = Object.values({ ...others, ...(values && fieldsOf(values)) }).find(
    ({ value }) => typeof value !== "string",
  );
  if (odd)
    throw wrongGenerator(odd, "an element holds something else than text", "put it in quotes, or set goTemplate: true");
  return flattened(fieldsOf(element));
}

export async function generateFromList(list: SourceNode, { filler, site }: Run): Promise<Generated> {
  const [written, node] = [list.get("elements").items(), list.get("elementsYaml")];
  const document = node.text ? await documentIn({ node, text: node.text }, site.context.sources) : undefined;
  if (node.text && !Array.isArray(document?.value) && JSON.stringify(document?.value) !== "{}")
    throw wrongGenerator(node, "elementsYaml is no list in YAML");
  const sets = [...written, ...(document?.items() ?? [])].map((element, index) => {
    if (!isMap(element.value)) throw wrongGenerator(element, "an element is no map");
    const fields = filler.isGo || index >= written.length ? fieldsOf(element) : plainFieldsOf(element);
    return { fields, label: `element ${index + 1}` };
  });
  return { sets, blocked: [] };
}
