/** Reads .kube-linter.yaml as kube-linter does: keys in any letter case, and a list or a switch also as text. */

import { readDocument, readSource, settingsError } from "../../config/config.ts";
import type { SettingsProblem } from "../../model/records.ts";
import type { Checker } from "../../runtime/checker.ts";
import { Disk } from "../../system/disk.ts";
import { suggestion } from "../../util/nearest.ts";
import { isMap, type Settings } from "../../util/values.ts";

export const KUBE_LINTER_NAMES = [".kube-linter.yaml", ".kube-linter.yml"];

export interface CustomCheck {
  name: string;
  template: string;
  /** With their names in lower case. */
  parameters: Map<string, unknown>;
  /** Absent where the template's own kinds apply. */
  scope?: string[];
}

export interface KubeLinterConfig {
  addAllBuiltIn: boolean;
  doNotAutoAddDefaults: boolean;
  include: string[];
  exclude: string[];
  ignorePaths: string[];
  customChecks: CustomCheck[];
  /** Of the keys that kube-linter passes over in silence. */
  notes: string[];
}

interface Field {
  value: unknown;
  /** A JSON pointer. */
  path: string;
}

function isScalar(value: unknown): boolean {
  return typeof value !== "object";
}

class Reader {
  readonly problems: SettingsProblem[] = [];
  readonly notes: string[] = [];

  fields<Key extends string>(field: Field, keys: Key[]): Record<Key, Field> {
    const written = Object.entries(this.map(field));
    for (const [key] of written) {
      if (keys.some((known) => known.toLowerCase() === key.toLowerCase())) continue;
      const name = `${field.path}/${key}`.slice(1).replaceAll("/", ".");
      this.notes.push(`${name}: kube-linter has no such key either${suggestion(key, keys)}`);
    }
    const entries = keys.map((key) => {
      const [spelt = key, value] = written.find(([typed]) => typed.toLowerCase() === key.toLowerCase()) ?? [];
      return [key, { value: value ?? undefined, path: `${field.path}/${spelt}` }];
    });
    return Object.fromEntries(entries);
  }

  map(field: Field): Settings {
    return isMap(field.value) ? field.value : this.#refuse(field, "a map", {});
  }

  items({ value, path }: Field): Field[] {
    if (Array.isArray(value)) return value.map((item, index) => ({ value: item, path: `${path}/${index}` }));
    return value === undefined ? [] : [{ value, path }];
  }

  text(field: Field): string {
    return isScalar(field.value) ? String(field.value ?? "") : this.#refuse(field, "text", "");
  }

  texts(field: Field): string[] {
    const { value } = field;
    const texts = typeof value === "string" ? value.split(",") : this.items(field).map((item) => this.text(item));
    return texts.filter(Boolean);
  }

  switch(field: Field): boolean {
    const text = this.text(field);
    return (
      /^(?:1|t|true)$/i.test(text) || (!/^(?:|0|f|false)$/i.test(text) && this.#refuse(field, "true or false", false))
    );
  }

  #refuse<T>({ value, path }: Field, expected: string, instead: T): T {
    const place = path.slice(1).replaceAll("/", ".") || "the file";
    if (value !== undefined && value !== null) this.problems.push({ message: `${place}: expected ${expected}`, path });
    return instead;
  }
}

function customCheckOf(field: Field, reader: Reader): CustomCheck {
  const keys = ["name", "description", "remediation", "scope", "template", "params"] as const;
  const { name, template, scope, params } = reader.fields(field, [...keys]);
  const parameters = Object.entries(reader.map(params)).filter(([, value]) => value !== null);
  const check = {
    name: reader.text(name),
    template: reader.text(template),
    parameters: new Map(parameters.map(([key, value]) => [key.toLowerCase(), value])),
    scope: scope.value === undefined ? undefined : reader.texts(reader.fields(scope, ["objectKinds"]).objectKinds),
  };
  if (check.name === "" || check.template === "")
    reader.problems.push({ message: "a custom check needs a name and a template", path: field.path });
  return check;
}

export async function readKubeLinterConfig(file: string, checker: Checker): Promise<KubeLinterConfig> {
  const text = readSource(new Disk(), file);
  const document = await readDocument(text, checker);
  const value = document.value;
  const reader = new Reader();
  const top = reader.fields({ value, path: "" }, ["checks", "customChecks"]);
  const checks = reader.fields(top.checks, [
    "addAllBuiltIn",
    "doNotAutoAddDefaults",
    "include",
    "exclude",
    "ignorePaths",
  ]);
  const config = {
    addAllBuiltIn: reader.switch(checks.addAllBuiltIn),
    doNotAutoAddDefaults: reader.switch(checks.doNotAutoAddDefaults),
    include: reader.texts(checks.include),
    exclude: reader.texts(checks.exclude),
    ignorePaths: reader.texts(checks.ignorePaths),
    customChecks: reader.items(top.customChecks).map((field) => customCheckOf(field, reader)),
    notes: reader.notes,
  };
  if (reader.problems.length > 0) throw await settingsError(document, reader.problems);
  return config;
}
