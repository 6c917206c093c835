/** Gives the component's core module a host that evaluates CRDs' patterns and CEL, and PromQL, in place of its stubs. */

import { crdRoutes } from "../../cel/host-calls.ts";
import * as patterns from "../../cel/patterns.ts";
import * as rules from "../../cel/rules.ts";
import * as promql from "../../promql/check.ts";
import { promqlRoutes } from "../../promql/host-calls.ts";
import { routed } from "../../runtime/router.ts";

const hostCall = routed(
  {
    ...crdRoutes(
      () => patterns,
      () => rules,
    ),
    ...promqlRoutes(() => promql),
  },
  () => {
    throw new Error("a browser has neither checkouts nor a cluster");
  },
);

export function instantiateWithHost(module: WebAssembly.Module, imports?: WebAssembly.Imports): WebAssembly.Instance {
  if (!imports?.wapc) return new WebAssembly.Instance(module, imports);
  const memory = (): Uint8Array => new Uint8Array((instance.exports.memory as WebAssembly.Memory).buffer);
  let response = new Uint8Array();
  const wapc = {
    ...imports.wapc,
    __host_call(...ranges: number[]): number {
      const text = (index: number): string => {
        const [start = 0, size = 0] = ranges.slice(index * 2).map((word) => word >>> 0);
        return new TextDecoder().decode(memory().subarray(start, start + size));
      };
      try {
        response = new TextEncoder().encode(hostCall(text(1), text(2), text(3)));
        return 1;
      } catch {
        // The module takes a failed call as unknown, and reports the expression as skipped.
        return 0;
      }
    },
    __host_response_len: () => response.length,
    __host_response: (address: number) => memory().set(response, address >>> 0),
  };
  const instance = new WebAssembly.Instance(module, { ...imports, wapc });
  return instance;
}
