import { type Draft, featuresOf } from "./table.ts";

const TEXT = "type: string, maxLength: 64";
const NUMBERS = "type: array, maxItems: 8, items: {type: integer}";
const TEXTS = `type: array, maxItems: 8, items: {${TEXT}}`;

function fields(properties: string): string {
  return `type: object, properties: {${properties}}`;
}

/** One rule on a schema, and the values for which it holds and does not. */
function rule(schema: string, expression: string, accepts: string[], rejected: string[]): Record<string, Draft> {
  return {
    [expression]: {
      spec: `{${schema}, x-kubernetes-validations: [{rule: ${JSON.stringify(expression)}}]}`,
      accepts,
      rejects: Object.fromEntries(rejected.map((written) => [written, "/spec: spec breaks the rule"])),
    },
  };
}

/** One rule on a schema, the values for which it holds, and why it fails as it runs on one other. */
function failing(schema: string, expression: string, accepts: string[], written: string, why: string) {
  const finding = `/spec: spec makes the rule ${JSON.stringify(expression)} fail: ${why}`;
  return { [expression]: { ...rule(schema, expression, accepts, [])[expression], rejects: { [written]: finding } } };
}

export const CEL = featuresOf("Rule", {
  "a rule that reads an absent field": {
    spec: `{${fields(`min: {type: integer, default: 0}, max: {type: integer, nullable: true}, any: {type: boolean}`)},
      x-kubernetes-validations: [{rule: "self.min <= self.max || (has(self.any) && self.any)"}]}`,
    accepts: ["{max: 1}", "{any: true}"],
    rejects: {
      "{}": "/spec/max: spec.max is not set, but the rule",
      "{max: null}": "/spec/max: spec.max is not set, but the rule",
      "{any: false}": "/spec/max: spec.max is not set, but the rule",
    },
  },
  ...failing(
    `type: array, maxItems: 8, items: {${fields("a: {type: integer}")}}`,
    "self.exists(item, item.a == 1)",
    ["[{}, {a: 1}]"],
    "[{}, {a: 2}]",
    "it reads the field a, which is not set",
  ),
  ...failing(
    `type: object, maxProperties: 8, additionalProperties: {${TEXT}}`,
    "self[self['key']] != ''",
    ["{key: key}"],
    "{key: hunter2}",
    "it reads a field or key that is not set;",
  ),
  ...failing(NUMBERS, "self[1] > 0", ["[0, 1]"], "[1]", "an index is outside the list"),
  ...failing(NUMBERS, "self.min() >= 0", ["[0]"], "[]", "an empty list has no"),
  ...failing("type: integer", "6 / self > 0", ["2"], "0", "it divides by zero"),
  ...failing("type: integer", "!(6 % self == 1 && self != 0) && 6 % self < 9", ["2"], "0", "it divides by zero"),
  ...failing("type: integer", "self * 9223372036854775807 > 0", ["1"], "2", "a number overflows"),
  ...failing(TEXT, "int(self) > 0", ["'1'", "'+1'"], "hunter2", "a value is no whole number;"),
  ...failing(TEXT, "double(self) > 0.0", ["'1e3'", "'.5'"], "x", "a value is no number"),
  ...failing(TEXT, "self.substring(2) != 'x'", ["ab"], "a", "an index is outside the string"),
  ...failing(TEXT, "duration(self) < duration('1h')", ["'0'", "1.5s"], "1d", "a value is no valid duration"),
  ...failing(TEXT, "timestamp(self).getFullYear() > 0", ["2025-01-31T12:00:00Z"], "today", "a value is no valid time"),
  ...failing(TEXT, "quantity(self).isInteger()", ["1Gi"], "1GB", "a value is no valid quantity"),
  ...failing(TEXT, "ip(self).family() > 0", ["192.0.2.1"], "host", "a value is no valid IP address"),
  ...failing(TEXT, "url(self).getScheme() != 'ftp'", ["https://a"], "a b", "a value is no valid URL"),
  "messages and places": {
    spec: `{${fields(`min: {type: integer, default: 0}, max: {type: integer, default: 9}, note: {${TEXT}},
      a.b: {type: integer}, password: {${TEXT}}`)}, x-kubernetes-validations: [
      {rule: self.min <= self.max, message: "min is above max.", fieldPath: .min},
      {rule: "!has(self.note)", message: plain, messageExpression: "'no note like ' + self.note"},
      {rule: "!has(self.a__dot__b)", message: dotted, messageExpression: "self.note", fieldPath: "['a.b']"},
      {rule: "!has(self.password)", message: no password, messageExpression: "'weak: ' + self.password"}]}`,
    accepts: ["{}"],
    rejects: {
      "{min: 10}": "/spec/min: spec.min breaks a rule of the CRD: min is above max; ",
      "{max: -1}": "/spec/min: spec.min breaks a rule of the CRD: min is above max; ",
      "{note: this}": "/spec: spec breaks a rule of the CRD: no note like this; ",
      "{a.b: 1}": "/spec/a.b: spec.a.b breaks a rule of the CRD: dotted; ",
      "{password: hunter2}": "/spec: spec breaks a rule of the CRD: no password; ",
      "{min: a}": "/spec/min: spec.min must be a whole number",
    },
  },
  "transition rules": {
    spec: `{${TEXT}, x-kubernetes-validations: [{rule: self == oldSelf}, {rule: "self != 'oldSelf'"},
      {rule: "oldSelf.hasValue() || self != 'old'", optionalOldSelf: true}]}`,
    accepts: ["new"],
    rejects: { old: "/spec: spec breaks the rule", oldSelf: "/spec: spec breaks the rule" },
  },
  "a rule at the root": {
    root: `{${fields(`status: {${fields("ready: {type: boolean}")}}`)}, x-kubernetes-validations: [
      {rule: "self.metadata.name.startsWith('s') && self.kind.startsWith('Rule') && !has(self.status)", message: wrong}]}`,
    version: { subresources: { status: {} } },
    accepts: ["{status: {ready: true}}", "{metadata: {generateName: s-}}"],
    rejects: { "{metadata: {name: other}}": ": the object breaks a rule of the CRD: wrong" },
  },
  ...rule(
    fields(`in: {default: {}, ${fields("n: {type: integer, default: 2}")}}`),
    "self.__in__.n == 2",
    ["{}"],
    ["{in: {n: 1}}"],
  ),
  ...rule(
    fields("a-b: {type: integer}, c/d: {type: integer}, e__f: {type: integer}"),
    "has(self.a__dash__b) || has(self.c__slash__d) || has(self.e__underscores__f)",
    ["{a-b: 1}", "{c/d: 1}", "{e__f: 1}"],
    ["{}"],
  ),
  ...rule(fields(`namespace: {${TEXT}}`), "has(self.namespace) && has(self.__namespace__)", ["{namespace: a}"], ["{}"]),
  ...rule(fields(`a: {${TEXT}, nullable: true}`), "!has(self.a)", ["{a: null}"], ["{a: b}"]),
  ...rule("type: integer", "self / 2 == 1", ["3"], ["4"]),
  ...rule("type: number", "self / 2.0 == 1.5 && self > 1", ["3"], ["3.5"]),
  ...rule(
    "x-kubernetes-int-or-string: true",
    "type(self) == int ? self > 0 : self == 'all'",
    ["1", "all"],
    ["0", "none"],
  ),
  ...rule(`${TEXT}, format: duration`, "self >= duration('1m')", ["1h"], ["59s"]),
  ...rule(TEXT, "duration(self) <= duration('1h')", ["30m10s"], ["1h1ms"]),
  ...rule(
    `${TEXT}, format: date-time`,
    "self < timestamp('2030-01-01T00:00:00Z')",
    ["'2030-01-01T00:00:00+01:00'"],
    ["'2030-01-01T00:00:00Z'"],
  ),
  ...rule(`${TEXT}, format: byte`, "size(self) == 2", ["aGk="], ["aA=="]),
  ...rule(
    `type: object, maxProperties: 4, additionalProperties: {${TEXT}}`,
    "'a-b' in self && self.all(k, self[k] != '')",
    ["{a-b: c, constructor: d}"],
    ["{}", "{a-b: ''}"],
  ),
  ...rule(
    `type: array, maxItems: 2, items: {${fields("a: {type: integer}")}}`,
    "has(self[0].a)",
    ["[{a: 1}]"],
    ["[{}]"],
  ),
  ...rule(
    fields(`a: {${fields("b: {type: integer}")}}`),
    "self.?a.?b.orValue(1) > 0",
    ["{}", "{a: {b: 1}}"],
    ["{a: {b: 0}}"],
  ),
  ...rule(fields("a: {type: integer}, b: {type: integer}"), "self.a > 0 || has(self.b)", ["{b: 1}"], ["{a: 0}"]),
  ...rule(
    fields("a: {type: integer}, b: {type: integer}"),
    "[has(self.a), has(self.b)].exists_one(x, x)",
    ["{b: 1}"],
    ["{}"],
  ),
  ...rule(`${NUMBERS}, x-kubernetes-list-type: set`, "self == [1, 2]", ["[2, 1]"], ["[1, 3]"]),
  ...rule(NUMBERS, "self != [1, 2]", ["[2, 1]"], ["[1, 2]"]),
  ...rule(NUMBERS, "self.all(i, n, n > i)", ["[1, 2]"], ["[1, 1]"]),
  ...rule(
    NUMBERS,
    "self.isSorted() && self.sum() < 9 && self.min() > 0 && self.max() < 5",
    ["[1, 4]"],
    ["[4, 1]", "[3, 3, 3]", "[0]", "[5]"],
  ),
  ...rule(NUMBERS, "self.indexOf(1) == self.lastIndexOf(1)", ["[1, 2]"], ["[1, 2, 1]"]),
  ...rule(
    NUMBERS,
    "sets.contains([1, 2, 3], self) && sets.intersects(self, [1]) && !sets.equivalent(self, [1])",
    ["[1, 2]"],
    ["[1, 4]", "[2]", "[1, 1]"],
  ),
  ...rule(TEXTS, "self.join('-') == 'a-b'", ["[a, b]"], ["[b, a]"]),
  ...rule(TEXT, "self.lowerAscii() == 'aÉ'", ["AÉ"], ["Aé"]),
  ...rule(TEXT, "self.matches(r'(?i)^[[:alpha:]]+\\z')", ["aB"], ["a1"]),
  ...rule(TEXT, "self.find('[0-9]+') == '12' && self.findAll('[0-9]+').size() == 2", ["a12b3"], ["a12", "a1b2"]),
  ...rule(TEXT, "self.substring(1, 2) == 'b' && self.charAt(2) == 'c' && self.indexOf('c') == 2", ["😀bc"], ["abd"]),
  ...rule(TEXT, "self.replace('-', '.').split('.', 2)[1] == 'b.c'", ["a-b-c"], ["a-b"]),
  ...rule("type: integer", "'%d-%s'.format([self, 'a']) == '1-a'", ["1"], ["2"]),
  ...rule(
    TEXT,
    "isQuantity(self) && quantity(self).isLessThan(quantity('1Gi'))",
    ["1G", "'1e3'", "500m"],
    ["1024Mi", "1GB"],
  ),
  ...rule(TEXT, "quantity(self).add(1) == quantity('1500m')", ["'0.5'"], ["'1'"]),
  ...rule(
    TEXT,
    "isIP(self) && ip(self).family() == 6 && ip.isCanonical(self)",
    ["'2001:db8::1'"],
    ["192.0.2.1", "'2001:DB8::1'", "'::ffff:192.0.2.1'", "a"],
  ),
  ...rule(TEXT, "ip(self).isGlobalUnicast()", ["192.0.2.1"], ["127.0.0.1", "'fe80::1'"]),
  ...rule(
    TEXT,
    "isCIDR(self) && cidr(self) == cidr(self).masked() && cidr('10.0.0.0/8').containsCIDR(self)",
    ["10.1.0.0/16"],
    ["10.1.0.1/16", "10.0.0.0/7", "10.0.0.0"],
  ),
  ...rule(
    TEXT,
    "isURL(self) && url(self).getScheme() == 'https' && url(self).getPort() == '443'",
    ["https://example.com:443/a"],
    ["https://example.com", "example.com", "https://a b:443"],
  ),
  ...rule(TEXT, "!format.dns1123Label().validate(self).hasValue()", ["a-1"], ["a.b"]),
  ...rule(TEXT, "!format.date().validate(self).hasValue()", ["'2024-02-29'"], ["'2025-02-29'", "today"]),
  ...rule(TEXT, "format.named(self).hasValue()", ["uri"], ["url", "constructor"]),
  ...rule(TEXT, "!format.uri().validate(self).hasValue()", ["/a", "https://a"], ["a"]),
  ...rule(TEXT, "!format.byte().validate(self).hasValue()", ["aGk="], ["aGk", "''", "a==="]),
  ...rule(
    TEXT,
    "!format.datetime().validate(self).hasValue()",
    ["'2025-01-31t12:00:00.5+01:00'"],
    ["'2025-01-31T24:00:00Z'", "'2025-01-31'"],
  ),
  ...rule(
    TEXT,
    "isSemver(self)",
    ["1.2.3", "1.2.3-rc.1+001"],
    ["v1.2.3", "'1.2'", "01.2.3", "1.2.3-01", "1.2.3-", "1.2.3+", "18446744073709551616.0.0"],
  ),
  ...rule(
    TEXT,
    "isSemver(self, true)",
    ["v1", "'01.02'", "1.2.00-a", "1.2.-a"],
    ["1.2-a", "''", "vv1", "1..", "1.2.3.4"],
  ),
  ...rule(
    TEXT,
    "semver(self).isGreaterThan(semver('1.2.3-rc.2')) && semver(self).isLessThan(semver('1.10.0'))",
    ["1.2.3", "1.2.3-rc.10", "1.2.3-rc.a", "1.2.3-rc.2.0", "1.10.0-0"],
    ["1.2.3-rc", "1.2.3-rc.2+b", "1.2.3-9", "1.10.0"],
  ),
  ...rule(TEXT, "semver(self, true) == semver('1.2.0')", ["v1.2", "1.2.0+b"], ["1.2.0-a"]),
  ...rule(
    TEXT,
    "[semver(self).major(), semver(self).minor(), semver(self).patch()] == [1, 2, 3]",
    ["1.2.3"],
    ["3.2.1"],
  ),
  ...failing(TEXT, "semver(self).compareTo(semver('1.0.0')) == 1", ["1.0.1"], "one", "a value is no valid version"),
  ...rule(NUMBERS, "self.transformMap(i, n, n > 0, n * 2)[1] == 4", ["[0, 2]"], ["[2, 1]"]),
  ...rule(
    `type: object, maxProperties: 4, additionalProperties: {${TEXT}}`,
    "self.transformMap(k, v, size(v)) == {'a': 2}",
    ["{a: bc}"],
    ["{a: b}", "{}"],
  ),
  ...failing(
    TEXTS,
    "'a' in self.transformMapEntry(i, s, {s: i})",
    ["[b, a]"],
    "[a, a]",
    "it puts a key into a map twice",
  ),
  ...rule(
    `type: array, maxItems: 8, items: {${TEXT}, format: duration}`,
    "self.sum() == duration('1h')",
    ["[45m, 15m]"],
    ["[45m]"],
  ),
  ...rule(fields(`a: {${TEXT}}`), "self.?a.optMap(s, size(s)).orValue(2) == 2", ["{}", "{a: bc}"], ["{a: b}"]),
  ...rule(fields(`a: {${NUMBERS}}`), "self.?a.optFlatMap(l, l[?0]).hasValue()", ["{a: [0]}"], ["{}", "{a: []}"]),
  ...rule(TEXT, "optional.ofNonZeroValue(self).hasValue()", ["a"], ["''"]),
  ...rule(
    fields("a: {type: integer}, b: {type: integer}"),
    "[self.?a, self.?b].unwrapOpt() == [1] && optional.unwrap([self.?a]).size() < 2",
    ["{b: 1}"],
    ["{}", "{a: 1, b: 1}"],
  ),
  ...rule(TEXT, String.raw`strings.quote(self) == r'"a\n\"é"'`, [String.raw`"a\n\"é"`], ["a"]),
  ...rule(TEXT, "self.trim() == 'a'", [String.raw`"\N a\t"`], [String.raw`"\uFEFFa"`, "' '"]),
  ...rule(TEXT, "self.replace('', '-', 2) == '-a-bc'", ["abc"], ["ab"]),
  ...rule(
    "type: integer",
    "'%x %X %o %b %x'.format([self, self, self, self, 'a']) == '1a 1A 32 11010 61'",
    ["26"],
    ["2"],
  ),
  ...rule("type: number", "'%.2f %s'.format([self, self]) == '1,234.50 1234.5'", ["1234.5"], ["2"]),
  ...rule(TEXTS, `'%s %s'.format([self, {'k': 1.5}]) == '["a", "b"] {"k":1.500000}'`, ["[a, b]"], ["[a]"]),
  ...rule(TEXT, "string(duration(self)) == '90.5s' && int(duration(self)) > 1000", ["1m30.5s"], ["1m"]),
  ...rule(
    `${TEXT}, format: date-time`,
    "string(self) == '2025-01-31T12:00:10Z' && int(self) == 1738324810",
    ["'2025-01-31T12:00:10Z'"],
    ["'2025-01-31T12:00:10.5Z'"],
  ),
  ...rule("type: integer", "int([uint(self), 1u].sum()) == 3", ["2"], ["3"]),
  ...rule(
    fields("a: {type: integer}, b: {type: integer}"),
    "[?self.?a, ?self.?b, 3].size() == 2 && {?'a': self.?a, 'c': 1}.size() == 2",
    ["{a: 1}"],
    ["{}", "{b: 1}"],
  ),
  ...rule(TEXT, "self in [?optional.of('[?'), ', ?'] && ['a'][?0].hasValue()", ["'[?'", "', ?'"], ["a"]),
});

/** A server takes these in a new CRD from Kubernetes 1.35 on. */
export const NEWER_CEL = featuresOf("Newer", {
  ...rule(NUMBERS, "self.sortBy(n, -n) == [3, 2, 1]", ["[1, 3, 2]"], ["[1, 2]", "[]"]),
  ...rule(NUMBERS, "self.reverse() == lists.range(3)", ["[2, 1, 0]"], ["[0, 1, 2]"]),
  ...failing(NUMBERS, "self.slice(1, 3) == [2, 3]", ["[1, 2, 3]"], "[1, 2]", "an index is outside the list"),
  ...rule(NUMBERS, "[self, self].flatten().distinct().sort() == [1, 2]", ["[2, 1, 2]"], ["[1]"]),
});

/** No server of the tests has these. */
export const UNSERVED_CEL = featuresOf("Unserved", {
  ...rule(NUMBERS, "self.includes(1) && self[0].includes(2)", ["[2, 1]"], ["[2]", "[1, 2]"]),
  ...rule(NUMBERS, "math.greatest(self) == 3 && math.least(self[0], 9, 8, 7, 2) == 1", ["[1, 3]"], ["[3, 1]", "[1]"]),
  ...rule("type: integer", "math.abs(self) == 2 && math.sign(self) == -1", ["-2"], ["2"]),
  ...rule(
    "type: integer",
    "math.bitShiftRight(self, 62) == 3 && math.bitAnd(math.bitNot(self), 1) == 1",
    ["-2"],
    ["2", "-1"],
  ),
  ...rule(
    "type: number",
    "[math.round(self), math.ceil(self), math.floor(self)] == [-2.0, -1.0, -2.0]",
    ["-1.5"],
    ["-1.4"],
  ),
});
