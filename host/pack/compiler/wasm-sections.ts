/** Adds custom sections to a module, and checks that Kubewarden can load it. */

import { compressedSection } from "../../runtime/sections.ts";
import { leb128, PREAMBLE_SIZE, Reader } from "../../runtime/wasm-format.ts";

const CUSTOM_SECTION = 0;
const START_SECTION = 8;

export function withCustomSection(wasm: Uint8Array, name: string, json: unknown, compresses = false): Uint8Array {
  const contents = compresses ? compressedSection(json) : Buffer.from(JSON.stringify(json));
  const body = Buffer.concat([Buffer.from(leb128(name.length)), Buffer.from(name), contents]);
  return Buffer.concat([wasm, Buffer.from([CUSTOM_SECTION, ...leb128(body.length)]), body]);
}

function hasStartSection(wasm: Uint8Array): boolean {
  const reader = new Reader(wasm);
  for (reader.take(PREAMBLE_SIZE); reader.at < wasm.length; reader.take(reader.number())) {
    if (reader.byte() === START_SECTION) return true;
  }
  return false;
}

/** Says why policy-server would fail to boot with this module, if it would. kwctl does not reveal a start section. */
export function reasonUnfitForKubewarden(wasm: Uint8Array): string | undefined {
  if (hasStartSection(wasm)) return "it has a start section, which policy-server interrupts";
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm as BufferSource));
  const foreign = imports.filter((entry) => entry.module !== "wapc").map((entry) => `${entry.module}.${entry.name}`);
  return foreign.length > 0 ? `it imports ${foreign.join(", ")}, and Kubewarden links only wapc` : undefined;
}
