import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Checker } from "../../host/runtime/checker.ts";
import { WapcGuest } from "../../host/runtime/wapc.ts";
import { allModule } from "../support/modules.ts";
import { missingShared, shared } from "../support/shared.ts";
import { describeUnless } from "../support/skip.ts";

const guest = new WapcGuest(allModule);
const checker = new Checker(allModule);

/** Settings go through the JSON reader alone, with no YAML to fall back on. */
function syntaxError(json: string | Buffer) {
  return /not valid JSON (.*)/.exec(JSON.parse(guest.call("validate_settings", json)).message ?? "")?.[1];
}

function read(json: string | Buffer) {
  const [document] = checker.toJson(Buffer.concat([Buffer.from("["), Buffer.from(json), Buffer.from("]")]));
  return JSON.parse(document.text)[0];
}

describeUnless([missingShared], "JSONTestSuite", () => {
  const files = (prefix: string) => readdirSync(shared("corpus/json")).filter((file) => file.startsWith(prefix));
  const bytesOf = (file: string) => readFileSync(shared(`corpus/json/${file}`));

  it("takes every y_ file, with the values that JSON.parse gives", () => {
    expect(files("y_").length).toBeGreaterThan(90);
    for (const file of files("y_")) {
      expect(syntaxError(bytesOf(file)), file).toBeUndefined();
      expect(read(bytesOf(file)), file).toEqual(JSON.parse(bytesOf(file).toString()));
    }
  });

  it("refuses every n_ file", () => {
    expect(files("n_").length).toBeGreaterThan(180);
    expect(files("n_").filter((file) => syntaxError(bytesOf(file)) === undefined)).toEqual([]);
  });
});

describe("the JSON reader", () => {
  it("reads what JSON.stringify writes", () => {
    const property = fc.property(fc.json({ stringUnit: "grapheme" }), (json) => {
      expect(read(json)).toEqual(JSON.parse(json));
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it("takes exactly the edited texts that JSON.parse takes", () => {
    const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom(...'{}[]",:\\u0.-+eE \n\0tx', ""));
    const property = fc.property(fc.json(), edit, (json, [place, removed, added]) => {
      const at = place % (json.length + 1);
      const text = json.slice(0, at) + added + json.slice(at + removed);
      // Like kubectl, the reader refuses a number that no float can hold.
      fc.pre(!/\d[eE]\+?\d{3}/.test(text));
      const parsing = expect(() => JSON.parse(text));
      if (syntaxError(text) === undefined) parsing.not.toThrow();
      else parsing.toThrow();
    });
    fc.assert(property, { seed: 2, numRuns: 3000 });
  });

  it("lets the last of equal keys win, however they are spelt and however large the map", () => {
    expect(read('{"a":1,"b":2,"\\u0061":3}')).toEqual({ b: 2, a: 3 });
    const many = Array.from({ length: 100 }, (_, index) => `"k${index % 60}":${index}`).join();
    expect(read(`{${many}}`)).toEqual(JSON.parse(`{${many}}`));
  });

  it("replaces half a surrogate pair, as Go does", () => {
    expect(read('"\\ud83d\\ude00 \\ud83d"')).toBe("😀 \ufffd");
  });

  it("takes 256 levels, and names the limit at 257", () => {
    expect(syntaxError("[".repeat(256) + "]".repeat(256))).toBeUndefined();
    expect(syntaxError("[".repeat(257) + "]".repeat(257))).toContain("limit of 256 levels");
  });

  it("says where and why it stops", () => {
    expect(syntaxError('{"a": 1 "b": 2}')).toBe('at byte 8: expected "," or "}"');
    expect(syntaxError('{"a": "b')).toBe("at byte 8: the input ends where a closing quote should be");
  });
});
