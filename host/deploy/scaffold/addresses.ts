/** Says where a policy server finds each module. */

import { pathToFileURL } from "node:url";
import { parseAddress, repositoryOf, tagOf } from "../../pack/registry-address.ts";
import { readTextFile } from "../../system/read.ts";
import { causeOf, orUserError, UserError } from "../../util/errors.ts";
import { isMap } from "../../util/values.ts";
import type { DescribedModule } from "./modules.ts";

export type AddressOf = (module: DescribedModule) => string;

const PINNED = /^registry:\/\/\S+@sha256:[\da-f]{64}$/;

function versionTag({ metadata }: DescribedModule): string {
  return tagOf(metadata.annotations["io.kubewarden.policy.version"] as string);
}

/** The addresses are those to which `wardpack push` sends the modules. */
export function inRegistry(typed: string): AddressOf {
  const address = parseAddress(typed);
  return (module) => `registry://${address.host}/${repositoryOf(address, module.name)}:${versionTag(module)}`;
}

function readPins(file: string): Record<string, unknown>[] {
  const describe = (error: unknown): string => (error instanceof SyntaxError ? "it is not JSON" : causeOf(error));
  const pins: unknown = orUserError(`cannot read ${file}`, () => JSON.parse(readTextFile(file).toString()), describe);
  if (isMap(pins) && pins.version === 1 && Array.isArray(pins.modules)) return pins.modules.filter(isMap);
  throw new UserError(`${file}: expected the output of "wardpack push --format json"`);
}

export function pinnedBy(file: string): AddressOf {
  const pins = readPins(file);
  return (module) => {
    const pin = pins.find(({ policy }) => policy === module.name);
    if (!pin) throw new UserError(`${file}: it has no module "${module.name}"; push that one too`);
    if (typeof pin.pinned !== "string" || !PINNED.test(pin.pinned))
      throw new UserError(`${file}: "pinned" of ${module.name} is not registry://HOST/PATH@sha256:DIGEST`);
    // Another release may refuse the settings that this one has checked, and that would stop the server.
    const [, tag] = /:(v\d+\.\d+\.\d+[^:/]*)$/.exec(String(pin.reference)) ?? [];
    if (tag && tag !== versionTag(module))
      throw new UserError(
        `${file}: it pins ${module.name} ${tag}, but the module here is ${versionTag(module)}; push again`,
      );
    return pin.pinned;
  };
}

export const asFile: AddressOf = ({ module }) => pathToFileURL(module.file ?? module.label).href;
