import { type Draft, featuresOf, GROUP } from "./table.ts";

const KEEPS = "x-kubernetes-preserve-unknown-fields: true";

function format(name: string, accepted: string[], rejected: string[]): Record<string, Draft> {
  const finding = `/spec: spec is not in the format "${name}"`;
  return {
    [`the format ${name}`]: {
      spec: `{type: string, format: ${name}}`,
      accepts: accepted.map((text) => JSON.stringify(text)),
      rejects: Object.fromEntries(rejected.map((text) => [JSON.stringify(text), finding])),
    },
  };
}

export const STRUCTURE = featuresOf("Shape", {
  "unknown fields": {
    spec: `{type: object, required: [size], properties: {size: {type: integer}, colour: {type: string},
      disk: {type: object, properties: {path: {type: string}}}}}`,
    accepts: ["{size: 1, disk: {path: /a}}"],
    rejects: {
      "{size: 1, color: red}": '/spec/color: unknown field "color" in spec; did you mean "colour"',
      "{szie: 1}": '/spec/szie: unknown field "szie" in spec; did you mean "size"',
      "{size: 1, path: /a}": '/spec/path: unknown field "path" in spec; it belongs in spec.disk',
      "{disk: {size: 1}}": '/spec/disk/size: unknown field "size" in spec.disk; it belongs in spec',
      "{size: 1, unheardOf: null}": '/spec/unheardOf: unknown field "unheardOf" in spec; remove it',
      "{}": "/spec/size: spec.size is required",
    },
  },
  types: {
    spec: `{type: object, properties: {s: {type: string}, i: {type: integer}, f: {type: number}, b: {type: boolean},
      l: {type: array, items: {type: string}}, o: {type: object}}}`,
    accepts: ["{s: '', i: -1, f: 1, b: false, l: [], o: {}}", "{i: 2.0, f: 0.5}", "{i: 1e3}"],
    rejects: {
      "{s: 80}": "/spec/s: spec.s must be a string, not a number; put it in quotes",
      "{s: {a: 1}}": "/spec/s: spec.s must be a string, not a map",
      "{i: '1'}": "/spec/i: spec.i must be a whole number, not a string",
      "{i: 1.5}": "/spec/i: spec.i must be a whole number, not a fraction",
      "{i: 1e30}": "/spec/i: spec.i does not fit in 64 bits",
      "{f: true}": "/spec/f: spec.f must be a number, not a boolean",
      "{b: 'true'}": "/spec/b: spec.b must be true or false, not a string",
      "{l: {a: b}}": "/spec/l: spec.l must be a list, not a map",
      "{o: [{a: b}]}": "/spec/o: spec.o must be a map, not a list",
      "{o: {a: b}}": '/spec/o/a: unknown field "a" in spec.o',
    },
  },
  "32-bit integers": { spec: "{type: integer, format: int32}", accepts: ["2147483647", "-2147483648", "2147483648"] },
  nulls: {
    spec: `{type: object, required: [must, may], properties: {must: {type: string}, may: {type: string, nullable: true},
      other: {type: integer}, list: {type: array, items: {type: string}}, holes: {type: array, items: {type: string, nullable: true}},
      map: {type: object, additionalProperties: {type: string}}, choice: {type: string, nullable: true, enum: [a]},
      listed: {type: string, nullable: true, enum: [a, null]}}}`,
    accepts: ["{must: a, may: null, other: null, holes: [null], map: {a: null}}"],
    rejects: {
      "{must: null, may: a}": "/spec/must: spec.must is required",
      "{must: a, may: a, list: [null]}": "/spec/list/0: spec.list[0] must be a string, not null",
      "{must: a, may: a, choice: null}": "/spec/choice: spec.choice cannot be null",
      "{must: a, may: a, listed: null}": "/spec/listed: spec.listed cannot be null",
    },
  },
  defaults: {
    spec: `{type: object, required: [mode, inner], minProperties: 2, properties: {mode: {type: string, default: fast},
      inner: {type: object, default: {}, properties: {depth: {type: integer, default: 1}}},
      list: {type: array, items: {type: string, default: x}}}}`,
    accepts: ["{}", "{mode: null, inner: null, list: [null]}"],
  },
  "int-or-string": {
    spec: "{x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '^[0-9]+%$'}",
    accepts: ["5", "5%"],
    rejects: {
      "0.5": "/spec: spec must be a whole number or a string, not a fraction",
      true: "/spec: spec must be a whole number or a string, not a boolean",
      half: '/spec: spec does not match the pattern "^[0-9]+%$"',
    },
  },
  "preserved fields": {
    spec: `{type: object, ${KEEPS}, properties: {known: {type: object, properties: {a: {type: string}}}, any: {${KEEPS}},
      list: {type: array, ${KEEPS}, items: {type: object}}}}`,
    accepts: ["{x: {y: [{z: null}]}, any: 1}", "{any: [{a: {b: c}}]}", "{list: [{a: b}]}"],
    rejects: { "{known: {b: c}}": '/spec/known/b: unknown field "b" in spec.known' },
  },
  additionalProperties: {
    spec: `{type: object, properties: {typed: {type: object, maxProperties: 2, additionalProperties: {type: integer}},
      open: {type: object, additionalProperties: true}}}`,
    accepts: ["{typed: {a: 1, b: 2}, open: {a: b, c: [1]}}"],
    rejects: {
      "{typed: {a: b}}": "/spec/typed/a: spec.typed.a must be a whole number",
      "{typed: {a: 1, b: 2, c: 3}}": "/spec/typed: spec.typed has 3 fields, above the maximum of 2",
      "{open: {a: {b: c}}}": '/spec/open/a/b: unknown field "b" in spec.open.a',
    },
  },
  "embedded resources": {
    spec: `{type: object, x-kubernetes-embedded-resource: true, properties: {data: {type: string}}}`,
    accepts: [
      "{apiVersion: v1, kind: Thing}",
      "{apiVersion: v1, kind: Thing, data: a, metadata: {name: a, labels: {b: c}}}",
    ],
    rejects: {
      "{apiVersion: v1}": "/spec/kind: spec.kind is required",
      "{apiVersion: 1, kind: Thing}": "/spec/apiVersion: spec.apiVersion must be a string",
      "{apiVersion: v1, kind: Thing, metadata: {lables: {}}}": "/spec/metadata/lables: unknown field",
      "{apiVersion: v1, kind: Thing, metadata: {labels: {a: 1}}}":
        "/spec/metadata/labels/a: spec.metadata.labels.a must be a string",
      "{apiVersion: v1, kind: Thing, metadata: {labels: {a: b c}}}":
        "/spec/metadata/labels/a: spec.metadata.labels.a is no valid",
    },
  },
  "list-map keys": {
    spec: `{type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [port, protocol],
      items: {type: object, required: [port], properties: {port: {type: integer}, protocol: {type: string, default: TCP}}}}`,
    accepts: ["[{port: 53}, {port: 53, protocol: UDP}]"],
    rejects: {
      "[{port: 53}, {port: 53, protocol: TCP}]": "/spec/1/port: spec[1] has the same port and protocol as item 0",
    },
  },
  sets: {
    spec: `{type: object, properties: {names: {type: array, x-kubernetes-list-type: set, items: {type: string}},
      maps: {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: number}}}}}`,
    accepts: ["{names: [a, A], maps: [{a: 1.5}, {a: 2.5}]}"],
    rejects: {
      "{names: [a, b, a]}": "/spec/names/2: spec.names[2] repeats item 0",
      "{maps: [{a: 1, b: 2}, {b: 2, a: 1}]}": "/spec/maps/1: spec.maps[1] repeats item 0",
    },
  },
  enums: {
    spec: "{type: object, properties: {mode: {type: string, enum: [Fast, Slow]}, code: {type: integer, enum: [301, 302]}}}",
    accepts: ["{mode: Fast, code: 302}"],
    rejects: {
      "{mode: fast}": '/spec/mode: spec.mode cannot be "fast"; did you mean "Fast"?',
      "{code: 200}": "/spec/code: spec.code cannot be 200; use 301 or 302",
    },
  },
  bounds: {
    spec: `{type: object, properties: {closed: {type: integer, minimum: 1, maximum: 3}, step: {type: number, multipleOf: 0.1},
      open: {type: number, minimum: 0, maximum: 1, exclusiveMinimum: true, exclusiveMaximum: true},
      half: {type: number, minimum: 0.5}, list: {type: array, minItems: 1, maxItems: 2, items: {type: integer}}}}`,
    accepts: ["{closed: 1, open: 0.5, step: 0.3, list: [1]}", "{closed: 3, half: 0}"],
    rejects: {
      "{closed: 0}": "/spec/closed: spec.closed is 0, which is below the minimum of 1",
      "{closed: 4}": "/spec/closed: spec.closed is 4, which is above the maximum of 3",
      "{open: 0}": "/spec/open: spec.open is 0, which is not above 0",
      "{open: 1}": "/spec/open: spec.open is 1, which is not below 1",
      "{step: 0.25}": "/spec/step: spec.step is 0.25, which is no multiple of 0.1",
      "{list: []}": "/spec/list: spec.list has 0 items, below the minimum of 1",
      "{list: [1, 2, 3]}": "/spec/list: spec.list has 3 items, above the maximum of 2",
    },
  },
  "lengths in characters": {
    spec: "{type: string, minLength: 2, maxLength: 3}",
    accepts: ["äöü", "😀😀😀"],
    rejects: { "😀": "/spec: spec has 1 character, below the minimum of 2", abcd: "/spec: spec has 4 characters" },
  },
  "patterns are RE2, and not anchored": {
    spec: "{type: string, pattern: '(?i)[[:alpha:]]\\pN\\z'}",
    accepts: ["--A1", "b٣"],
    rejects: { "a1-": "/spec: spec does not match the pattern" },
  },
  "allOf, anyOf, oneOf and not": {
    spec: `{type: object, properties: {
      all: {type: integer, allOf: [{minimum: 1}, {maximum: 2}]},
      any: {type: string, anyOf: [{format: ipv4}, {pattern: '^[a-z]+$'}]},
      one: {type: object, oneOf: [{required: [a]}, {required: [b]}], properties: {a: {type: string}, b: {type: string}}},
      filled: {type: object, oneOf: [{required: [a]}, {required: [b]}], properties: {a: {type: string, default: x}, b: {type: string}}},
      never: {type: object, not: {required: [a, b]}, properties: {a: {type: string}, b: {type: string}}}}}`,
    accepts: ["{all: 2, any: 192.0.2.1, one: {a: x}, filled: {}, never: {a: x}}", "{any: abc, one: {a: null, b: x}}"],
    rejects: {
      "{all: 3}": "/spec/all: spec.all is 3, which is above the maximum of 2",
      "{any: A}": "/spec/any: spec.any fits none of the CRD's forms",
      "{one: {}}": "/spec/one: spec.one needs exactly one of a or b; set one",
      "{one: {a: x, b: x}}": "/spec/one: spec.one needs exactly one of a or b; keep only one",
      "{filled: {b: x}}": "/spec/filled: spec.filled needs exactly one of a or b",
      "{never: {a: x, b: x}}": "/spec/never: spec.never must not set a with b",
    },
  },
  versions: {
    root: "{type: object}",
    otherVersions: [
      { name: "v1beta1", deprecated: true },
      { name: "v1alpha1", served: false },
    ],
    accepts: ["{}"],
    rejects: {
      [`{apiVersion: ${GROUP}/v1alpha1}`]: "/apiVersion: the CRD of",
      [`{apiVersion: ${GROUP}/v2}`]: "/apiVersion: the CRD of",
    },
    remarks: { [`{apiVersion: ${GROUP}/v1beta1}`]: "/apiVersion: the CRD of" },
  },
  "a cluster-wide kind": {
    root: "{type: object}",
    scope: "Cluster",
    accepts: ["{}"],
    remarks: { "{metadata: {name: a, namespace: default}}": "/metadata/namespace: " },
  },
  "status as a subresource": {
    root: "{type: object, properties: {status: {type: object, required: [phase], properties: {phase: {type: string}}}}}",
    version: { subresources: { status: {} } },
    accepts: ["{status: {}}", "{status: {phase: 1}}"],
    rejects: { "{status: {phaze: a}}": '/status/phaze: unknown field "phaze" in status' },
  },
  "status as a plain field": {
    root: "{type: object, properties: {status: {type: object, required: [phase], properties: {phase: {type: string}}}}}",
    accepts: ["{}"],
    rejects: { "{status: {}}": "/status/phase: status.phase is required" },
  },
  "the scale subresource": {
    spec: "{type: object, properties: {size: {type: integer}}}",
    version: { subresources: { scale: { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" } } },
    accepts: ["{}", "{size: 0}"],
    rejects: { "{size: -1}": "/spec/size: spec.size is the scale of the object" },
  },
  "a restricted name": {
    root: "{type: object, required: [metadata], properties: {metadata: {type: object, properties: {name: {type: string, maxLength: 7}}}}}",
    accepts: ["{metadata: {name: short, labels: {a: b}}}", "{metadata: {generateName: a-}}"],
    rejects: {
      "{metadata: {name: much-too-long}}": "/metadata/name: metadata.name has 13 characters",
      "{metadata: {generateName: ab-}}": "/metadata/generateName: metadata.generateName has 8 characters",
      "{spec: {}}": '/spec: unknown field "spec" at the top level',
    },
  },
  ...format(
    "date-time",
    ["2024-02-29T23:59:59.5+01:00", "2024-01-01t00:00:00z"],
    ["2023-02-29T00:00:00Z", "2024-01-01T00:00:00", "2024-01-01", ""],
  ),
  ...format("date", ["2024-12-31"], ["2024-13-01", "2024-1-1"]),
  ...format("duration", ["1h30m", "0", "1.5s", "2 days", "3w"], ["5", "soon", "1y"]),
  ...format("byte", ["aGk="], ["aGk", "a b", ""]),
  ...format("uri", ["https://example.com/a?b", "/path", "mailto:a@example.com"], ["example.com", ""]),
  ...format("email", ["a@example.com", "A <a@example.com>"], ["a", "a@"]),
  ...format("hostname", ["example.com", "a", "bücher.example"], ["-a", "a b", "a..b", "a_b"]),
  ...format("ipv4", ["192.0.2.1", "192.0.2.01"], ["192.0.2", "192.0.2.256", "::1"]),
  ...format("ipv6", ["::", "2001:db8::1", "::ffff:192.0.2.1"], ["192.0.2.1", "1::2::3"]),
  ...format("cidr", ["192.0.2.0/24", "2001:db8::/128"], ["192.0.2.0", "192.0.2.0/33"]),
  ...format("mac", ["00:00:5e:00:53:01", "0000.5e00.5301"], ["00:00:5e:00:53"]),
  ...format("uuid", ["123E4567e89b12d3a456426614174000"], ["123e4567"]),
  ...format("uuid4", ["123e4567-e89b-42d3-a456-426614174000"], ["123e4567-e89b-12d3-a456-426614174000"]),
  ...format("bsonobjectid", ["507f1f77bcf86cd799439011"], ["507f"]),
  ...format("hexcolor", ["#0f0", "00ff00"], ["#00ff"]),
  ...format("rgbcolor", ["rgb(0, 255,0)"], ["rgb(0,256,0)"]),
  ...format("isbn", ["0-306-40615-2", "978-0-306-40615-7"], ["0-306-40615-3"]),
  ...format("creditcard", ["4111 1111 1111 1111"], ["4111 1111 1111 1112"]),
  ...format("ssn", ["000-00-0000"], ["000000000"]),
  ...format("k8s-short-name", ["Not checked"], []),
  ...format("unheard-of", ["anything"], []),
});
