import { describe, expect, it } from "vitest";
import { kubectlValues, unfitKubectl } from "../../support/kubectl.ts";
import { describeUnless } from "../../support/skip.ts";
import { REFUSED, valuesOf } from "../../support/yaml-readers.ts";
import { FORMS, REFUSED_ON_PURPOSE } from "./yaml-forms.ts";

describe("what a spelling means", () => {
  it.each(Object.entries(FORMS))("%s", (_, forms) => {
    for (const [text, objects] of forms) {
      expect.soft(valuesOf(text), text).toEqual(objects);
      if (!text.startsWith("{")) expect.soft(valuesOf(text, "fallback"), `fallback: ${text}`).toEqual(objects);
    }
  });

  it("refuses what kubectl would silently misread", () => {
    for (const [text] of REFUSED_ON_PURPOSE) expect.soft(valuesOf(text), text).toBe(REFUSED);
  });
});

describeUnless([unfitKubectl()], "the real kubectl agrees", () => {
  it.each([...Object.entries(FORMS), ["refused on purpose", REFUSED_ON_PURPOSE] as const])("%s", (_, forms) => {
    for (const [text, objects] of forms) expect.soft(kubectlValues(text), text).toEqual(objects);
  });
});
