/** The little of the WASM binary format that the driver needs. */
import { compressedSection } from "../../runtime/sections.ts";

const PREAMBLE_SIZE = 8;
const CUSTOM_SECTION = 0;
const START_SECTION = 8;

function leb128(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >>> 7)];
}

export function withCustomSection(wasm: Uint8Array, name: string, json: unknown, compresses = false): Uint8Array {
  const contents = compresses ? compressedSection(json) : Buffer.from(JSON.stringify(json));
  const body = Buffer.concat([Buffer.from(leb128(name.length)), Buffer.from(name), contents]);
  return Buffer.concat([wasm, Buffer.from([CUSTOM_SECTION, ...leb128(body.length)]), body]);
}

function hasStartSection(wasm: Uint8Array): boolean {
  for (let at = PREAMBLE_SIZE; at < wasm.length; ) {
    if (wasm[at++] === START_SECTION) return true;
    let size = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = wasm[at++] ?? 0;
      size += (byte & 0x7f) * 2 ** shift;
    }
    at += size;
  }
  return false;
}

/** Why policy-server would fail to boot with this module, if it would. */
export function reasonUnfitForKubewarden(wasm: Uint8Array): string | undefined {
  if (hasStartSection(wasm)) return "it has a start section, which policy-server interrupts";
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm as BufferSource));
  const foreign = imports.filter((entry) => entry.module !== "wapc").map((entry) => `${entry.module}.${entry.name}`);
  return foreign.length > 0 ? `it imports ${foreign.join(", ")}, and Kubewarden links only wapc` : undefined;
}
