import { PolicyModule } from "../../host/runtime/module.ts";
import { WapcGuest } from "../../host/runtime/wapc.ts";
import type { Sample } from "./workload.ts";

const RUNS = 5;
const INSTANCES = 3000;

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? Number.NaN;
}

/** The module alone, in Node and in a new instance each time. Other work disturbs CPU time less than the clock. */
export function guestCost({ policy, fields }: Sample): { milliseconds: number; mebibytes: number } {
  const module = PolicyModule.load(policy);
  const payload = `{"request":{"uid":"1",${fields},"settings":{}}`;
  let mebibytes = 0;
  const times = Array.from({ length: RUNS }, () => {
    const before = process.cpuUsage();
    const guest = new WapcGuest(module);
    guest.call("validate", payload);
    const { user, system } = process.cpuUsage(before);
    mebibytes = guest.exports.memory.buffer.byteLength / 2 ** 20;
    return (user + system) / 1000;
  });
  return { milliseconds: percentile(times, 0.5), mebibytes };
}

/** From `_start` to the reply, in Node, with the faults of the memory's first use. Making the instance is left out. */
export function microsecondsOnNewInstance({ compiled }: PolicyModule, payload: string): number {
  const [operation, bytes] = [Buffer.from("validate"), Buffer.from(payload)];
  const unused = Object.fromEntries(WebAssembly.Module.imports(compiled).map(({ name }) => [name, () => 0]));
  const times = Array.from({ length: INSTANCES }, () => {
    const __guest_request = (operationAt: number, payloadAt: number): void => {
      const memory = new Uint8Array(guest.memory.buffer);
      memory.set(operation, operationAt);
      memory.set(bytes, payloadAt);
    };
    const instance = new WebAssembly.Instance(compiled, { wapc: { ...unused, __guest_request } });
    const guest = instance.exports as unknown as WapcGuest["exports"];
    const start = performance.now();
    guest._start?.();
    guest.__guest_call(operation.length, bytes.length);
    return (performance.now() - start) * 1000;
  });
  return percentile(times, 0.5);
}
