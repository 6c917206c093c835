/** Seeded slips of the kinds that people make. They know nothing of the rules, and many do no harm. */
import type { Manifest, Sample } from "./corpus.ts";

export interface Mutant extends Sample {
  mutation: string;
}

type Pick = <T>(choices: readonly T[]) => T;

/** A field of a map, or an item of a list. */
interface Site {
  holder: Manifest;
  key: string;
  value: unknown;
  path: string;
  /** The map that holds `holder`, past any list. */
  above?: Manifest;
}

interface Mutation {
  suits(site: Site): boolean;
  /** Says what it did. */
  apply(site: Site, pick: Pick): string;
}

const isMap = (value: unknown): value is Manifest =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isField = ({ holder }: Site): boolean => isMap(holder);
const isText = ({ value }: Site): boolean => typeof value === "string";
const mapsBeside = ({ holder, value }: Site): Manifest[] =>
  Object.values(holder).filter((v) => isMap(v) && v !== value);

const NAME = /(name|namespace|key|host)$|\/(labels|matchLabels|selector|nodeSelector)\/[^/]+$/i;
const QUANTITY = /\/(limits|requests|capacity|hard)\/[^/]+$|\/sizeLimit$/;
const REFERENCE =
  /\/(volumeMounts|volumes|subjects)\/\d+\/(name|kind)$|Ref\/\w+$|\/(matchLabels|selector)\/[^/]+$|\/(targetPort|port|\w+Name)$/;

function replacing(suits: Mutation["suits"], choices: (value: never) => unknown[]): Mutation {
  return {
    suits,
    apply({ holder, key, value }, pick) {
      holder[key] = pick(choices(value as never).filter((choice) => choice !== value));
      return `to ${JSON.stringify(holder[key]).slice(0, 80)}`;
    },
  };
}

function misspellings(key: string): string[] {
  const middle = key.length >> 1;
  return [
    key.slice(0, middle) + key.slice(middle + 1),
    key.slice(0, middle + 1) + key.slice(middle),
    key.endsWith("s") ? key.slice(0, -1) : `${key}s`,
    key.charAt(0).toUpperCase() + key.slice(1),
    key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
  ].filter((spelling) => spelling !== key);
}

function otherTypes(value: unknown): unknown[] {
  if (Array.isArray(value)) return [value[0] ?? {}, "text", 1];
  if (isMap(value)) return [[value], "text", true];
  return typeof value === "string" ? [8080, true, [value], { value }] : [String(value), [value], 1.5, { value }];
}

const MUTATIONS: Record<string, Mutation> = {
  drop: {
    suits: () => true,
    apply({ holder, key }) {
      if (Array.isArray(holder)) holder.splice(Number(key), 1);
      else delete holder[key];
      return "";
    },
  },
  rename: {
    suits: isField,
    apply({ holder, key, value }, pick) {
      const spelling = pick(misspellings(key));
      delete holder[key];
      holder[spelling] = value;
      return `to ${spelling}`;
    },
  },
  retype: replacing(() => true, otherTypes),
  move: {
    suits: (site) => isField(site) && (site.above !== undefined || mapsBeside(site).length > 0),
    apply(site, pick) {
      const target = pick([...(site.above ? [site.above] : []), ...mapsBeside(site)]);
      delete site.holder[site.key];
      target[site.key] = site.value;
      return target === site.above
        ? "out"
        : `into ${Object.keys(site.holder).find((key) => site.holder[key] === target)}`;
    },
  },
  name: replacing(
    (site) => isText(site) && NAME.test(site.path),
    (name: string) => [
      ...[
        name.toUpperCase(),
        `${name}_v2`,
        `${name}.v2`,
        `${name} v2`,
        `${name}/v2`,
        `${name}:v2`,
        `${name}-`,
        `-${name}`,
      ],
      ...[`2${name}`, "", name.padEnd(64, "x"), name.padEnd(254, "x")],
    ],
  ),
  number: replacing(
    ({ value }) => typeof value === "number",
    (number: number) => [0, -1, number + 1, number * 100, 65_536, 2 ** 31],
  ),
  quantity: replacing(
    ({ path }) => QUANTITY.test(path),
    (amount: unknown) => ["1GB", "1K", "512mi", "1 Gi", "1,5", "two", "", `-${amount}`, "0", "1m", "1.5", "900Ti", 0.5],
  ),
  reference: replacing(
    (site) => isText(site) && REFERENCE.test(site.path),
    (name: string) => ["other", `${name}-old`, name.slice(0, -1)],
  ),
};

function sitesIn(holder: Manifest, path: string, above?: Manifest): Site[] {
  return Object.entries(holder).flatMap(([key, value]) => {
    const site = { holder, key, value, above, path: `${path}/${key.replaceAll("/", "~1")}` };
    const isCollection = typeof value === "object" && value !== null;
    return [site, ...(isCollection ? sitesIn(value, site.path, isMap(holder) ? holder : above) : [])];
  });
}

/** Park and Miller's generator, whose products stay exact in a double. */
export function seededPick(seed: number): Pick {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return <T>(choices: readonly T[]) => {
    state = (state * 48271) % modulus;
    return choices[Math.floor((state / modulus) * choices.length)] as T;
  };
}

/** Distinct objects, each one slip away from a sample. Its `apiVersion` and `kind` stay, since they choose the URL. */
export function mutantsOf(samples: Sample[], seed: number, count: number): Mutant[] {
  const pick = seededPick(seed);
  const seen = new Set(samples.map(({ object }) => JSON.stringify(object)));
  const mutants: Mutant[] = [];
  while (mutants.length < count) {
    const sample = pick(samples);
    const [mutation, { suits, apply }] = pick(Object.entries(MUTATIONS));
    const object = structuredClone(sample.object);
    const sites = sitesIn(object, "").filter((site) => !/^\/(apiVersion|kind)$/.test(site.path) && suits(site));
    if (sites.length === 0) continue;
    const site = pick(sites);
    const origin = `${sample.origin}: ${mutation} ${site.path} ${apply(site, pick)}`;
    const json = JSON.stringify(object);
    if (seen.has(json) || object.kind !== sample.object.kind || object.apiVersion !== sample.object.apiVersion)
      continue;
    seen.add(json);
    mutants.push({ origin, object, mutation });
  }
  return mutants;
}
