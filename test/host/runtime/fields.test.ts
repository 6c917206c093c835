import { expect, it } from "vitest";
import { GuestMemory } from "../../../host/runtime/fields.ts";

it("tells apart shared texts that differ in any one unit, also once the memory has grown", () => {
  const wasm = new WebAssembly.Memory({ initial: 1 });
  const memory = new GuestMemory(wasm);
  const plain = "a".repeat(40);
  for (let at = 0; at < plain.length; at++) {
    for (const text of [plain, `${plain.slice(0, at)}é${plain.slice(at + 1)}`, plain.slice(at)]) {
      memory.bytes.write(text, 8, "utf16le");
      expect(memory.sharedText(8, text.length)).toBe(text);
    }
    wasm.grow(1);
  }
});
