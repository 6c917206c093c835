/** This waPC entry serves Kubewarden's three operations, and one of our own. */

import { JsonReader } from "../document/json-reader";
import { JsonWriter } from "../document/json-writer";
import { allocateSource, Source } from "../document/source";
import { Policy } from "../engine/policy";
import { allocate, mark, release } from "../memory/arena";
import { Settings } from "../settings/settings";
import { quote } from "../text/strings";
import { __guest_error, __guest_request, __guest_response } from "../wapc/wapc";
import { admit } from "./admission";
import { describeSettings } from "./description";
import { refusal } from "./reply";

export function guestCall(createPolicy: () => Policy, operationSize: usize, payloadSize: usize): i32 {
  const before = mark();
  const operationBytes = allocate(operationSize);
  const payload = allocateSource(payloadSize);
  __guest_request(operationBytes, payload);
  const operation = String.UTF8.decodeUnsafe(operationBytes, operationSize);
  const reply = answer(createPolicy(), operation, new Source(payload, payload + payloadSize));
  if (reply !== null) {
    __guest_response(reply.bytes.start, reply.bytes.length);
  } else {
    const error = Source.of(`unknown operation ${quote(operation)}`);
    __guest_error(error.start, error.end - error.start);
  }
  release(before);
  return reply !== null ? 1 : 0;
}

function answer(policy: Policy, operation: string, payload: Source): JsonWriter | null {
  if (operation == "validate") return validate(policy, payload);
  if (operation == "validate_settings") return validateSettings(policy, payload);
  if (operation == "describe_settings") return describeSettings(policy, payload);
  return operation == "protocol_version" ? new JsonWriter().string("v1") : null;
}

function syntaxError(reader: JsonReader, payload: Source): string {
  return `not valid JSON at byte ${reader.position - payload.start}: ${reader.error}`;
}

export function validate(policy: Policy, payload: Source): JsonWriter {
  const reader = new JsonReader(payload);
  const root = reader.readAll();
  return root !== null ? admit(policy, root) : refusal(`the request is ${syntaxError(reader, payload)}`);
}

function validateSettings(policy: Policy, payload: Source): JsonWriter {
  const reader = new JsonReader(payload);
  const root = reader.readAll();
  const message =
    root !== null ? new Settings(policy, root).problems.summary : `the settings are ${syntaxError(reader, payload)}`;
  const reply = new JsonWriter()
    .open("{")
    .key("valid")
    .raw(message == "" ? "true" : "false");
  if (message != "") reply.key("message").string(message);
  return reply.close("}");
}
