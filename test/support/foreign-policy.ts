/** Tiny waPC policies that wardpack did not build. */
import binaryen from "assemblyscript/binaryen";
import { METADATA_SECTION } from "../../host/runtime/sections.ts";

const SCRATCH = 32768;

/** Lays texts out in memory, and gives the address and size of each as two operands. */
type Text = (text: string) => string;

export interface Design {
  /** WebAssembly text. It must leave the result of `__guest_call`. */
  validate(text: Text): string;
  /** In place of accepting any settings. */
  validateSettings?(text: Text): string;
  imports?: string;
  /** Further fields of the module. */
  more?: string;
  metadata?: object;
}

export const LOOP = "(loop $again (br $again)) (unreachable)";
export const GROW = `(loop $again (br_if $again (i32.ge_s (memory.grow (i32.const 256)) (i32.const 0)))) (unreachable)`;

const PAYLOAD = 65536;

/** Whether the payload holds this word of at most eight letters. */
export function mentions(word: string) {
  const bytes = Buffer.alloc(8);
  const mask = (1n << BigInt(8 * bytes.write(word))) - 1n;
  return `(call $find (local.get 1) (i64.const 0x${bytes.readBigUInt64LE().toString(16)}) (i64.const 0x${mask.toString(16)}))`;
}

export function choosing(condition: string, then: string, otherwise: string) {
  return `(if (result i32) ${condition} (then ${then}) (else ${otherwise}))`;
}

/** Accepts, with the payload in hexadecimal as its only warning. */
export function echoing(text: Text) {
  const [before, after] = ['{"accepted":true,"warnings":["', '"]}'];
  const out = PAYLOAD + 32768;
  const end = `(i32.add (i32.const ${out + before.length}) (i32.shl (local.get 1) (i32.const 1)))`;
  const digits = text("0123456789abcdef").split(/(?<=\)) /)[0];
  const byte = `(i32.load8_u offset=${PAYLOAD} (local.get 2))`;
  const put = (offset: number, nibble: string) =>
    `(i32.store8 offset=${out + before.length + offset} (i32.shl (local.get 2) (i32.const 1)) (i32.load8_u (i32.add ${digits} ${nibble})))`;
  return `(memory.copy (i32.const ${out}) ${text(before)})
    (loop $each ${put(0, `(i32.shr_u ${byte} (i32.const 4))`)} ${put(1, `(i32.and ${byte} (i32.const 15))`)}
      (br_if $each (i32.lt_u (local.tee 2 (i32.add (local.get 2) (i32.const 1))) (local.get 1))))
    (memory.copy ${end} ${text(after)})
    (call $respond (i32.const ${out}) (i32.sub ${end} (i32.const ${out - after.length}))) (i32.const 1)`;
}

/** Whether the host answers `capability`. */
export function isAnswered(text: Text, capability: string, question: object) {
  const [namespace = "", ...operation] = capability.split("/");
  return `(call $ask ${["kubewarden", namespace, operation.join("/"), JSON.stringify(question)].map(text).join(" ")})`;
}

export function replying(text: Text, reply: unknown) {
  return `(call $respond ${text(JSON.stringify(reply))}) (i32.const 1)`;
}

/** Accepts if the host answers, and else fails with the host's error. */
export function asking(text: Text, operation: string, question: object) {
  return `(if (result i32) ${isAnswered(text, `kubernetes/${operation}`, question)}
    (then ${replying(text, { accepted: true })})
    (else (call $error (i32.const ${SCRATCH})) (call $fail (i32.const ${SCRATCH}) (call $errorSize)) (i32.const 0)))`;
}

export function foreignPolicy({ validate, validateSettings, imports = "", more = "", metadata }: Design) {
  let data = "";
  const text: Text = (ascii) => {
    data += ascii;
    return `(i32.const ${data.length - ascii.length}) (i32.const ${ascii.length})`;
  };
  // An operation is told by the length of its name.
  const is = (operation: string) => `(i32.eq (local.get 0) (i32.const ${operation.length}))`;
  const body = choosing(
    is("validate_settings"),
    validateSettings?.(text) ?? replying(text, { valid: true }),
    choosing(is("protocol_version"), replying(text, "v1"), validate(text)),
  );
  const module = binaryen.parseText(`(module
    (import "wapc" "__guest_response" (func $respond (param i32 i32)))
    (import "wapc" "__guest_error" (func $fail (param i32 i32)))
    (import "wapc" "__host_call" (func $ask (param i32 i32 i32 i32 i32 i32 i32 i32) (result i32)))
    (import "wapc" "__host_error" (func $error (param i32)))
    (import "wapc" "__host_error_len" (func $errorSize (result i32)))
    (import "wapc" "__guest_request" (func $request (param i32 i32)))
    (import "wapc" "__host_response_len" (func $answerSize (result i32)))
    ${imports}
    (memory (export "memory") 3)
    ${more}
    (func $find (param $left i32) (param $word i64) (param $mask i64) (result i32)
      (loop $each
        (if (i64.eq (local.get $word) (i64.and (local.get $mask) (i64.load offset=${PAYLOAD} align=1 (local.get $left))))
          (then (return (i32.const 1))))
        (br_if $each (i32.ge_s (local.tee $left (i32.sub (local.get $left) (i32.const 1))) (i32.const 0))))
      (i32.const 0))
    (data (i32.const 0) ${JSON.stringify(data)})
    (func (export "__guest_call") (param i32 i32) (result i32) (local i32)
      (call $request (i32.const ${PAYLOAD - 64}) (i32.const ${PAYLOAD})) ${body}))`);
  module.setFeatures(binaryen.Features.BulkMemory);
  if (metadata) module.addCustomSection(METADATA_SECTION, Buffer.from(JSON.stringify(metadata)));
  const bytes = Buffer.from(module.emitBinary());
  module.dispose();
  return bytes;
}
