/** Random updates of old violators: one that only removes or lowers is allowed, and one that adds is denied. */
import fc from "fast-check";
import { expect, it } from "vitest";
import { clusterRole, reply, update } from "../support/updates.ts";
import { type Box, narrowed, pods, type Rule, rules, SETTINGS, WIDENINGS, workload } from "../support/violators.ts";

const RUNS = { seed: 16, numRuns: 300 };

it("allows a workload to lose or lower anything, in any order", () => {
  const allows = fc.property(pods, pods, fc.boolean(), (old, other, isReversed) => {
    const object = workload(narrowed(old, other), isReversed);
    expect(reply(object, {}, SETTINGS).accepted).toBe(false);
    expect(update(workload(old), object, SETTINGS).message).toBeUndefined();
  });
  fc.assert(allows, RUNS);
});

it("denies a workload one thing more, whatever else it gives up", () => {
  const denies = fc.property(pods, pods, fc.nat(1), fc.constantFrom(...WIDENINGS), (old, other, index, widen) => {
    const plan = narrowed(old, other);
    const more = widen(old.containers[index] as Box);
    fc.pre(more !== false);
    Object.assign(plan.containers[index] as Box, more);
    expect(update(workload(old), workload(plan), SETTINGS).accepted).toBe(false);
  });
  fc.assert(denies, RUNS);
});

/** Every request that the rules allow, as the authorizer reads them. `other` stands for all that they do not name. */
function allowed(role: Rule[]): Set<string> {
  const all = (values: string[], known: string) => (values.includes("*") ? known.split(" ") : values);
  return new Set(
    role.flatMap((rule) =>
      all(rule.verbs, "get create impersonate other").flatMap((verb) =>
        all(rule.apiGroups, " apps other").flatMap((group) =>
          all(rule.resources, "secrets pods/exec users deployments other").flatMap((resource) =>
            (rule.resourceNames.length > 0 ? rule.resourceNames : ["a", "b", "other"]).map(
              (name) => `${verb} ${group}/${resource} ${name}`,
            ),
          ),
        ),
      ),
    ),
  );
}

/** The requests that only a violation of the five rules allows. */
const FORBIDDEN =
  /^other | \w*\/other |^(get|create) \/pods\/exec |^(get \/secrets|impersonate \/users) other|^create apps\/deployments /;

it("allows a role any rules that grant no more, and denies it one more forbidden right", () => {
  const seen = { allowed: 0, denied: 0 };
  const roles = fc.array(rules, { minLength: 1, maxLength: 4 });
  const agrees = fc.property(roles, rules, fc.nat(3), (old, added, dropped) => {
    const role = [added, ...old.filter((_, index) => index !== dropped)];
    const before = allowed(old);
    const gained = [...allowed(role)].filter((request) => !before.has(request));
    fc.pre(gained.length === 0 || gained.some((request) => FORBIDDEN.test(request)));
    const { accepted } = update(clusterRole(...old), clusterRole(...role), SETTINGS);
    expect(accepted).toBe(gained.length === 0);
    seen[accepted ? "allowed" : "denied"]++;
  });
  fc.assert(agrees, RUNS);
  expect(Math.min(seen.allowed, seen.denied)).toBeGreaterThan(20);
});
