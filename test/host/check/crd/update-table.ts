/** Small CRDs, and what the API server and wardpack make of updates under them. */
import { featuresOf } from "./table.ts";

export interface Updates {
  spec: string;
  /** The old objects were created under this schema, if it was another. */
  earlier?: string;
  /** From `OLD -> NEW` to the start of each finding. Only an error means that the server refuses it. */
  changes: Record<string, string[]>;
}

const rules = (...listed: string[]) => `x-kubernetes-validations: [${listed.map((rule) => `{${rule}}`)}]`;
const FIXED = rules("rule: self == oldSelf, message: is fixed");
const TEXT = "type: string, maxLength: 20";
const object = (properties: string, more = "") => `{type: object, properties: {${properties}}, ${more}}`;
const list = (items: string, more = "") => `{type: array, maxItems: 9, items: ${items}, ${more}}`;
const BY_NAME = "x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name]";
const disk = (size: string) => object(`name: {${TEXT}}, size: {type: integer, ${size}}`, "required: [name]");
const ANY = "{type: object, x-kubernetes-preserve-unknown-fields: true}";

const TABLE: Record<string, Updates> = {
  "a field that is fixed": {
    spec: object(`a: {${TEXT}, nullable: true, ${FIXED}}, b: {${TEXT}}`),
    changes: {
      "{a: x} -> {a: z}": ["error /spec/a: the update of spec.a breaks a rule of the CRD: is fixed; undo the change"],
      "{a: x} -> {a: x, b: z}": [],
      "{b: x} -> {a: z}": [],
      "{a: x} -> {b: x}": [],
      "{a: null} -> {a: x}": [],
      "{a: x} -> {a: null}": [],
    },
  },
  defaults: {
    spec: object(`a: {${TEXT}, default: x, ${FIXED}}, b: {${TEXT}}`),
    changes: {
      "{b: x} -> {a: x}": [],
      "{a: x} -> {b: x}": [],
      "{b: x} -> {a: z}": ["error /spec/a"],
      "{a: z} -> {b: x}": ["error /spec/a"],
    },
  },
  "the place of a change": {
    spec: object(
      `a: {${TEXT}}, b: ${object(`c: {${TEXT}}, d: {${TEXT}}`, FIXED)}, e: {${TEXT}}`,
      rules("rule: 'has(self.e) == has(oldSelf.e)'"),
    ),
    changes: {
      "{b: {c: x, d: x}} -> {b: {c: x, d: z}}": ["error /spec/b/d"],
      "{b: {c: x, d: x}} -> {b: {c: x}}": ["error /spec/b/d"],
      "{a: x} -> {a: z, e: x}": ['error /spec/e: the update of spec.e breaks the rule "has(self.e) == has(oldSelf.e)"'],
    },
  },
  "messages and failures": {
    spec: object(
      `a: {${TEXT}}, b: {${TEXT}}`,
      rules(`rule: self.a == oldSelf.a, messageExpression: "'it was ' + oldSelf.a", fieldPath: .b`),
    ),
    changes: {
      "{a: x} -> {a: z}": ["error /spec/b: the update of spec.b breaks a rule of the CRD: it was x"],
      "{b: x} -> {a: z}": ['error /spec/b: the update of spec.b makes the rule "self.a == oldSelf.a" fail'],
    },
  },
  "the items of a list-map": {
    spec: object(`disks: ${list(disk(rules("rule: self >= oldSelf")), BY_NAME)}`),
    changes: {
      "{disks: [{name: a, size: 2}, {name: b, size: 1}]} -> {disks: [{name: b, size: 1}, {name: a, size: 2}]}": [],
      "{disks: [{name: a, size: 2}] } -> {disks: [{name: b, size: 1}, {name: a, size: 1}]}": [
        "error /spec/disks/1/size",
      ],
      "{disks: [{name: a, size: 2}]} -> {disks: [{name: b, size: 1}]}": [],
    },
  },
  "whole lists and maps": {
    spec: object(
      `set: ${list(`{${TEXT}}`, `x-kubernetes-list-type: set, ${FIXED}`)}, list: ${list(`{${TEXT}}`, FIXED)},
      map: {type: object, maxProperties: 9, additionalProperties: {${TEXT}, ${FIXED}}}`,
    ),
    changes: {
      "{set: [a, b]} -> {set: [b, a]}": [],
      "{set: [a, b]} -> {set: [a]}": ["error /spec/set"],
      "{list: [a, b]} -> {list: [b, a]}": ["error /spec/list"],
      "{map: {a: x}} -> {map: {b: z}}": [],
      "{map: {a: x}} -> {map: {a: z}}": ["error /spec/map/a"],
    },
  },
  "an optional old value": {
    spec: object(
      `a: {type: integer, ${rules("rule: 'oldSelf.hasValue() ? self >= oldSelf.value() : self == 0', optionalOldSelf: true")}},
      b: {${TEXT}}`,
    ),
    changes: {
      "{a: 0} -> {a: 1}": [],
      "{a: 0} -> {a: -1}": ["error /spec/a: the update"],
      "{b: x} -> {a: 1}": ["error /spec/a: the update"],
      "{b: x} -> {a: 0}": [],
    },
  },
  ratcheting: {
    earlier: ANY,
    spec: object(
      `a: {type: integer, maximum: 1}, b: {${TEXT}, ${rules("rule: self != 'x'")}}, c: {${TEXT}, enum: [p, q]},
      d: ${object(`e: {${TEXT}}, f: {${TEXT}}`, "required: [e]")}, g: {${TEXT}}, h: {type: integer}`,
      rules("rule: '!has(self.g) || !has(oldSelf.g) || self.g == oldSelf.g'"),
    ),
    changes: {
      "{a: 2} -> {a: 2, g: x}": ["warning /spec/a"],
      "{a: 3} -> {a: 2}": ["error /spec/a"],
      "{b: x} -> {b: x, g: x}": ["warning /spec/b"],
      "{c: x} -> {c: x, g: x}": ["warning /spec/c"],
      "{d: {f: x}} -> {d: {f: x}, g: x}": ["warning /spec/d/e"],
      "{d: {f: x}} -> {d: {f: z}}": ["error /spec/d/e"],
      "{a: 2, g: x} -> {a: 2, g: z}": ["warning /spec/a", "error /spec/g"],
      "{h: x} -> {h: x, g: x}": ["error /spec/h"],
    },
  },
  "ratcheting in lists": {
    earlier: ANY,
    spec: object(
      `map: ${list(disk("maximum: 1"), BY_NAME)}, list: ${list(disk(rules("rule: self < 2")))}, g: {${TEXT}},
      set: ${list(`{${TEXT}}`, "x-kubernetes-list-type: set")}`,
    ),
    changes: {
      "{map: [{name: a, size: 2}]} -> {map: [{name: b}, {name: a, size: 2}]}": ["warning /spec/map/1/size"],
      "{list: [{name: a, size: 2}]} -> {list: [{name: a, size: 2}], g: x}": ["warning /spec/list/0/size"],
      "{list: [{name: a, size: 2}]} -> {list: [{name: a, size: 2}, {name: b}]}": ["error /spec/list/0/size"],
      "{set: [a, a]} -> {set: [a, a], g: x}": ["error /spec/set/1"],
    },
  },
  "what is not ratcheted": {
    earlier: ANY,
    spec: object(
      `a: {type: integer}, g: {${TEXT}}, b: ${object(`c: {${TEXT}}`, rules("rule: self.c != ''"))},
      open: ${object(`c: {${TEXT}}`, "required: [c], x-kubernetes-preserve-unknown-fields: true")}`,
      "allOf: [{properties: {a: {maximum: 1}}}]",
    ),
    changes: {
      "{a: 2} -> {a: 2, g: x}": ["error /spec/a"],
      "{b: {}} -> {b: {}, g: x}": ["error /spec/b/c"],
      "{open: {z: x}} -> {open: {z: x}, g: x}": ["error /spec/open/c"],
    },
  },
};

export const UPDATES = Object.entries(TABLE).map(([name, { spec, earlier = spec, changes }], index) => {
  const featureOf = (schema: string, accepts: string[]) =>
    featuresOf(`Update${index}x`, { [name]: { spec: schema, accepts } })[0];
  return {
    name,
    crd: featureOf(spec, []).crd,
    earlierCrd: featureOf(earlier, []).crd,
    changes: Object.entries(changes).map(([written, findings], number) => {
      const [old, object] = featureOf(spec, written.split(" -> ")).samples.map((sample) => ({
        ...sample.object,
        metadata: { name: `sample-${number}`, namespace: "default" },
      }));
      return { written, old, object, findings };
    }),
  };
});
