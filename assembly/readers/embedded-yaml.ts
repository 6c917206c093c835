import { ReadStatus } from "../document/document";
import { Node } from "../document/node";
import { Source } from "../document/source";
import { mark, release } from "../memory/arena";
import { Anchors } from "./anchors";
import { readDocuments } from "./documents";

/** This is each anchor, alias and merge key costs one more reading of the text. */
const MOST_READINGS = 100;

/**
 * This gives the first document of YAML that a field holds as text; a missing node if it cannot be read for certain.
 * Its nodes have no place in the object, so report on the field. Below an alias, `parent` leads to the anchor.
 */
export function parseYaml(text: string): Node {
  const source = Source.of(text);
  const anchors = new Anchors();
  for (let reading = 0; reading < MOST_READINGS; reading++) {
    const before = mark();
    const documents = readDocuments(source).filter((found) => found.outcome != ReadStatus.Read || found.root.exists());
    if (documents.length == 0) break;
    const first = documents[0];
    if (first.outcome == ReadStatus.Read) return anchors.resolve(first.root) ? first.root : Node.missing();
    const stop = first.position;
    release(before);
    if (!anchors.mask(stop, source.start)) break;
  }
  return Node.missing();
}
