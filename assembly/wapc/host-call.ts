import { JsonReader } from "../document/json-reader";
import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { allocateSource, Source } from "../document/source";
import { __host_call, __host_error, __host_error_len, __host_response, __host_response_len } from "./wapc";

export class HostReply {
  constructor(
    /** The value is missing if the call failed. */
    readonly value: Node,
    readonly error: string,
  ) {}
}

export function callHost(binding: string, namespace: string, operation: string, payload: JsonWriter): HostReply {
  const names = Source.of(binding + namespace + operation).start;
  const afterBinding = names + binding.length;
  const bytes = payload.bytes;
  const succeeded =
    __host_call(
      names,
      binding.length,
      afterBinding,
      namespace.length,
      afterBinding + namespace.length,
      operation.length,
      bytes.start,
      bytes.length,
    ) == 1;
  const size = succeeded ? __host_response_len() : __host_error_len();
  const reply = allocateSource(size);
  if (!succeeded) {
    __host_error(reply);
    return new HostReply(Node.missing(), size > 0 ? String.UTF8.decodeUnsafe(reply, size) : "the call failed");
  }
  __host_response(reply);
  const value = new JsonReader(new Source(reply, reply + size)).readAll();
  return value !== null ? new HostReply(value, "") : new HostReply(Node.missing(), "the reply is not JSON");
}
