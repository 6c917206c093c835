import { statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { withCustomSection } from "../../../host/pack/compiler/wasm-sections.ts";
import { PolicyModule } from "../../../host/runtime/module.ts";
import { moduleFile } from "../../support/kubewarden.ts";

it("keeps pod-security.wasm within 100 KB", () => {
  expect(statSync(moduleFile("pod-security")).size).toBeLessThanOrEqual(100_000);
});

describe("a custom section", () => {
  const EMPTY_MODULE = Buffer.from("\0asm\x01\0\0\0");
  const json = { rules: Array(50).fill("größe") };

  it.each([false, true])("is read back with compression %j", (compresses) => {
    const wasm = withCustomSection(EMPTY_MODULE, "ours", json, compresses);
    expect(wasm.length < 100).toBe(compresses);
    expect(new PolicyModule("a.wasm", wasm).section("ours")).toEqual(json);
  });

  it("is refused by name if its compressed bytes are damaged", () => {
    const wasm = withCustomSection(EMPTY_MODULE, "ours", json, true);
    wasm.subarray(-20).fill(0xff);
    expect(() => new PolicyModule("a.wasm", wasm).section("ours")).toThrow("a.wasm: its section ours is not JSON");
  });
});
