/** Quantities, seen through the rule that compares a volume's size with a memory limit. */
import fc from "fast-check";
import { expect, it } from "vitest";
import { checkObjects } from "../support/modules.ts";
import { container, pod } from "../support/objects.ts";

function isAbove(sizeLimit: unknown, memory: unknown) {
  const object = pod({
    containers: [
      container({ resources: { limits: { memory } }, volumeMounts: [{ name: "shm", mountPath: "/dev/shm" }] }),
    ],
    volumes: [{ name: "shm", emptyDir: { medium: "Memory", sizeLimit } }],
  });
  return checkObjects([object], {}, { select: ["shm-exceeds-memory-limit"] }).length > 0;
}

it.each([
  ["1000", ["1k", "1e3", "1E3", "+1e+3", 1000, " 1k ", "1000000m"]],
  ["1024", ["1Ki"]],
  ["1000000000000000000", ["1E", "1000P"]],
  ["1152921504606846976", ["1Ei"]],
  ["9223372036854775807", ["16Ei", "8Ei"]],
  ["1610612736", ["1.5Gi", "1536Mi"]],
  ["0.5", [".5", "500m", 0.5, "5e-1", "500000u"]],
  ["7", ["007", "7."]],
  ["0.000000002", ["1.1n", "2n"]],
])("reads %s", (value, spellings) => {
  const slightlyMore = value.includes(".") ? `${value.padEnd(11, "0")}1` : `${value}.000000001`;
  for (const spelling of spellings) {
    expect(
      [isAbove(spelling, value), isAbove(value, spelling), isAbove(slightlyMore, spelling)],
      `${spelling}`,
    ).toEqual([false, false, true]);
  }
});

it.each([".", "+", "Gi", "1K", "1ki", "1KB", "1GiB", "1 Gi", "1e", "1e1.5", "1e3Mi", "0x10", "1_000", "1.2.3", ""])(
  "refuses %j",
  (text) => {
    expect([isAbove(text, "1n"), isAbove("1e30", text)]).toEqual([false, false]);
  },
);

it("never expands an exponent", () => {
  expect([isAbove("1e999999999", "9e999999998"), isAbove("2n", "1e-999999999"), isAbove("1n", "1e-999999999")]).toEqual(
    [true, true, false],
  );
});

it("compares as whole numbers of any size do", () => {
  const factors = { "": 1n, k: 10n ** 3n, G: 10n ** 9n, Ki: 2n ** 10n, Gi: 2n ** 30n };
  const quantity = fc.tuple(fc.bigInt(1n, 2n ** 32n), fc.constantFrom(...Object.keys(factors)));
  const property = fc.property(quantity, fc.bigInt(-1n, 1n), ([count, suffix], step) => {
    expect(isAbove(`${count * factors[suffix] + step}`, count + suffix)).toBe(step > 0n);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});
