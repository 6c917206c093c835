/** Implements Kubernetes' named formats, such as `format.dns1123Label().validate(text)`. */
import { Optional } from "@marcbachmann/cel-js";
import { URL_FUNCTIONS } from "./urls.ts";
import { expectParsed, expectText } from "./values.ts";

type NameTest = (text: string) => boolean;

export class NameFormat {
  constructor(
    readonly name: string,
    readonly test: NameTest,
  ) {}

  toString(): string {
    return this.name;
  }
}

const isDnsPart: NameTest = (text) => /^[a-z\d]([a-z\d-]*[a-z\d])?$/.test(text);
const dns1123Label: NameTest = (text) => text.length <= 63 && isDnsPart(text);
const dns1035Label: NameTest = (text) => dns1123Label(text) && /^[a-z]/.test(text);
const dns1123Subdomain: NameTest = (text) => text.length <= 253 && text.split(".").every(isDnsPart);
const isName: NameTest = (text) => text.length <= 63 && /^[a-z\d]([\w.-]*[a-z\d])?$/i.test(text);

function qualifiedName(text: string): boolean {
  const slash = text.indexOf("/");
  return (slash < 0 || dns1123Subdomain(text.slice(0, slash))) && isName(text.slice(slash + 1));
}

/** A prefix may end in a hyphen. */
function prefixOf(test: NameTest): NameTest {
  return (text) => test(text.replace(/.-$/, "a"));
}

function date(text: string): boolean {
  const time = new Date(`${text}T00:00:00Z`);
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(time.getTime()) && time.toISOString().startsWith(text);
}

/** The server takes any one character before the fraction of a second. */
function datetime(text: string): boolean {
  const [day = "", time = ""] = text.toLowerCase().split("t");
  return date(day) && /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[-+]\d\d:\d\d)$/.test(time);
}

const TESTS: Record<string, NameTest> = {
  dns1123Label,
  dns1035Label,
  dns1123Subdomain,
  qualifiedName,
  dns1123LabelPrefix: prefixOf(dns1123Label),
  dns1035LabelPrefix: prefixOf(dns1035Label),
  dns1123SubdomainPrefix: prefixOf(dns1123Subdomain),
  labelValue: (text) => text === "" || isName(text),
  uri: URL_FUNCTIONS.isURL,
  byte: (text) => text !== "" && text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text),
  date,
  datetime,
  uuid: (text) => /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(text),
};

function validate(format: unknown, text: unknown): Optional {
  const { name, test } = expectParsed(format instanceof NameFormat ? format : undefined, "format");
  return test(expectText(text)) ? Optional.none() : Optional.of([`must be a valid ${name}`]);
}

function named(name: unknown): Optional {
  const test = Object.hasOwn(TESTS, expectText(name)) ? TESTS[expectText(name)] : undefined;
  return test ? Optional.of(new NameFormat(expectText(name), test)) : Optional.none();
}

export const NAME_FORMAT_FUNCTIONS = {
  ...Object.fromEntries(
    Object.entries(TESTS).map(([name, test]) => [`format_${name}`, () => new NameFormat(name, test)]),
  ),
  format_named: named,
  validate,
};
