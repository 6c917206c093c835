import { PolicyModule } from "../../host/runtime/module.ts";
import { WapcGuest } from "../../host/runtime/wapc.ts";
import type { Sample } from "./workload.ts";

const RUNS = 5;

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
