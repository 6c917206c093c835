import { expect, it } from "vitest";
import { withSetting } from "../../playground/setting-text.ts";

const LEVEL = ["podSecurity", "level"];

it.each([
  ["", "baseline", "podSecurity:\n  level: baseline\n"],
  ["# only this", "baseline", "# only this\npodSecurity:\n  level: baseline\n"],
  ["---\n# a\n", "baseline", "---\n# a\npodSecurity:\n  level: baseline\n"],
  [
    "# a\n--- # b\npodSecurity: { level: restricted }\n",
    "baseline",
    "# a\n--- # b\npodSecurity: { level: baseline }\n",
  ],
  ["{}\n", "baseline", "podSecurity:\n  level: baseline\n"],
  ["podSecurity: # a\n", "baseline", "podSecurity: # a\n  level: baseline\n"],
  ["podSecurity:   { level: 'restricted' }   # a\n", "baseline", "podSecurity:   { level: 'baseline' }   # a\n"],
  ["podSecurity:\n    version: v1.30 # a\n", "baseline", "podSecurity:\n    version: v1.30 # a\n    level: baseline\n"],
  ["# a\npodSecurity:\n  level: baseline\n", "", "# a\n"],
  [
    "# a\npodSecurity: # b\n  # c\n  level: baseline # d\n# e\nfailOn:  info\n",
    "",
    "# a\n# b\n# c\n# d\n# e\nfailOn:  info\n",
  ],
  ["# a\n{ podSecurity: { level: baseline }, failOn: info }\n", "", "# a\n{ failOn: info }\n"],
  ["{ podSecurity: { level: baseline } } # a\n", "", " # a\n"],
])("changes the level in %j to %j, and nothing else", (text, level, expected) => {
  expect(withSetting(text, LEVEL, level)).toBe(expected);
});

it("keeps the standard's version in a comment while no level is set", () => {
  const unset = withSetting("podSecurity:\n  level: baseline\n  version: v1.30\n", LEVEL, "");
  expect(unset).toBe("# podSecurity also had: { version: v1.30 }\n");
  expect(withSetting(unset, LEVEL, "restricted")).toBe("podSecurity:\n  level: restricted\n  version: v1.30\n");
});

it("quotes a version, and keeps the comments of one that goes", () => {
  expect(withSetting("kubernetesVersion: 1.31 # a\n", ["kubernetesVersion"], "1.30")).toBe(
    'kubernetesVersion: "1.30" # a\n',
  );
  expect(withSetting('# a\nkubernetesVersion: "1.31" # b\n', ["kubernetesVersion"], "")).toBe("# a\n# b\n");
});

it.each([
  ["podSecurity: &a { level: baseline }\nother: *a\n", ""],
  ["podSecurity: &a { level: baseline }\nother: *a\n", "restricted"],
  ["podSecurity: *missing\n", "restricted"],
  ["- a list\n", "restricted"],
])("refuses %j, which it cannot change alone", (text, level) => {
  expect(withSetting(text, LEVEL, level)).toBeUndefined();
});
