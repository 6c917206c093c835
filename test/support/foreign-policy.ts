/** Tiny waPC policies that wardpack did not build. */
import binaryen from "assemblyscript/binaryen";
import { METADATA_SECTION } from "../../host/compiler/metadata.ts";

const SCRATCH = 32768;

/** Lays texts out in memory, and gives the address and size of each as two operands. */
type Text = (text: string) => string;

interface Design {
  /** WebAssembly text. It must leave the result of `__guest_call`. */
  validate(text: Text): string;
  imports?: string;
  metadata?: object;
}

export function replying(text: Text, reply: unknown) {
  return `(call $respond ${text(JSON.stringify(reply))}) (i32.const 1)`;
}

/** Accepts if the host answers, and else fails with the host's error. */
export function asking(text: Text, operation: string, question: object) {
  const operands = ["kubewarden", "kubernetes", operation, JSON.stringify(question)].map(text).join(" ");
  return `(if (result i32) (call $ask ${operands})
    (then ${replying(text, { accepted: true })})
    (else (call $error (i32.const ${SCRATCH})) (call $fail (i32.const ${SCRATCH}) (call $errorSize)) (i32.const 0)))`;
}

export function foreignPolicy({ validate, imports = "", metadata }: Design) {
  let data = "";
  const text: Text = (ascii) => {
    data += ascii;
    return `(i32.const ${data.length - ascii.length}) (i32.const ${ascii.length})`;
  };
  // An operation is told by the length of its name.
  const unless = (operation: string, reply: unknown, otherwise: string) =>
    `(if (result i32) (i32.eq (local.get 0) (i32.const ${operation.length}))
      (then ${replying(text, reply)}) (else ${otherwise}))`;
  const body = unless("validate_settings", { valid: true }, unless("protocol_version", "v1", validate(text)));
  const module = binaryen.parseText(`(module
    (import "wapc" "__guest_response" (func $respond (param i32 i32)))
    (import "wapc" "__guest_error" (func $fail (param i32 i32)))
    (import "wapc" "__host_call" (func $ask (param i32 i32 i32 i32 i32 i32 i32 i32) (result i32)))
    (import "wapc" "__host_error" (func $error (param i32)))
    (import "wapc" "__host_error_len" (func $errorSize (result i32)))
    ${imports}
    (memory (export "memory") 1)
    (data (i32.const 0) ${JSON.stringify(data)})
    (func (export "__guest_call") (param i32 i32) (result i32) ${body}))`);
  if (metadata) module.addCustomSection(METADATA_SECTION, Buffer.from(JSON.stringify(metadata)));
  const bytes = Buffer.from(module.emitBinary());
  module.dispose();
  return bytes;
}
