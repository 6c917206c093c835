/** Runs the editor on a text, with patches that a test gives. */
import { EditableFile } from "../../../../host/editor/file.ts";
import { checker } from "../../../support/yaml-readers.ts";

export const add = (path, value) => ({ op: "add", path, value });
export const replace = (path, value) => ({ op: "replace", path, value });
export const remove = (path) => ({ op: "remove", path });
export const move = (from, path) => ({ op: "move", from, path });

/** Each patch is a request of its own, for the object at the byte `offset`. */
export function revised(text, patches, offset = 0, object = { apiVersion: "v1", kind: "Pod" }) {
  const requests = patches.map((patch) => ({ offset, object, patch: JSON.stringify([patch].flat()) }));
  const { bytes, applied, refused } = new EditableFile(checker, Buffer.from(text)).revise(requests);
  return {
    text: bytes.toString(),
    applied: applied.map((one) => requests.indexOf(one)),
    refused: [...refused.values()],
  };
}
