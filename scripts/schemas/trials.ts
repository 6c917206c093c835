/**
 * This file keeps only the enums and required fields that a real server enforces. Each is broken in every place where
 * its type occurs, since the same type is validated in one place and merely stored in another.
 */
import { elementOf, type Field, type Table, valuesOf } from "../../host/pack/compiler/schema-table.ts";
import { CONFIRMED_DESPITE_SILENCE, VALID_SAMPLES } from "./corrections.ts";
import { describePlace, existsIn, type Json, objectWith, type Place, placesIn, sampleOf, wrapped } from "./places.ts";
import type { Cause, Server } from "./server.ts";

interface Trial {
  claim: "required" | "enum";
  place: Place;
  key: string;
  field: Field;
  isRefused: boolean;
}

const PARALLEL_REQUESTS = 4;

/** Other fields' messages may quote the whole object, and so differ without saying anything new. */
function identity({ field = "", reason, message }: Cause, key: string): string {
  return `${field} ${reason} ${field.replace(/\[\d+\]$/, "").endsWith(key) ? message : ""}`;
}

async function tryPlace(table: Table, server: Server, place: Place, minor: number): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const [key, field] of table.types.get(place.type) ?? []) {
    const isEnum = valuesOf(elementOf(field.type)).length > 0;
    if (!existsIn(field, minor) || !(field.isRequired || isEnum)) continue;
    const objectionsTo = async (value: unknown): Promise<string[]> => {
      const object: Json = objectWith(table, place, { [key]: value });
      return (await server.objections(place.kind, object)).map((cause) => identity(cause, key));
    };
    const before = await objectionsTo(VALID_SAMPLES[field.type] ?? sampleOf(table, field.type));
    const attempt = async (claim: Trial["claim"], value: unknown): Promise<void> => {
      const isRefused = (await objectionsTo(value)).some((objection) => !before.includes(objection));
      trials.push({ claim, place, key, field, isRefused });
    };
    if (field.isRequired) await attempt("required", undefined);
    if (isEnum) await attempt("enum", wrapped(field.type, "Bogus"));
  }
  return trials;
}

async function runTrials(table: Table, server: Server, minor: number): Promise<Trial[]> {
  const places = (await server.kinds()).flatMap((kind) => placesIn(table, kind, minor));
  const trials: Trial[] = [];
  const work = async (): Promise<void> => {
    for (let place = places.pop(); place; place = places.pop())
      trials.push(...(await tryPlace(table, server, place, minor)));
  };
  await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, work));
  return trials;
}

/** This gives a line for each claim that it withdraws. */
export async function keepEnforcedClaims(table: Table, server: Server, minor: number): Promise<string[]> {
  const trials = await runTrials(table, server, minor);
  const refusals = trials.filter(({ isRefused }) => isRefused);
  for (const { field } of refusals.flatMap(({ place }) => place.steps)) field.isValidated = true;

  const withdrawn: string[] = [];
  for (const [type, fields] of table.types) {
    for (const [key, field] of fields) {
      const stands = (claim: Trial["claim"]): boolean => {
        const own = trials.filter((trial) => trial.field === field && trial.claim === claim);
        const reached = own.filter(({ place }) => place.steps.every((step) => step.field.isValidated));
        const silent = reached
          .filter(({ isRefused }) => !isRefused)
          .map(({ place }) => describePlace(place))
          .filter((place) => !CONFIRMED_DESPITE_SILENCE.some((pattern) => pattern.test(`${place}.${key}`)));
        const isEverRefused = own.some(({ isRefused }) => isRefused);
        if (isEverRefused && silent.length === 0) return true;
        const where = isEverRefused ? `in ${silent.length} places, such as ${silent.sort()[0]}` : "anywhere";
        if (own.length > 0) withdrawn.push(`${type}.${key}: ${claim} is not enforced ${where}`);
        return false;
      };
      field.isRequired &&= stands("required");
      const element = elementOf(field.type);
      if (valuesOf(element).length > 0 && !stands("enum")) field.type = field.type.replace(element, "string");
    }
  }
  return withdrawn;
}
