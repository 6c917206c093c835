/** In place of host/config/modules.ts, which looks for modules on disk. A browser has only `all`. */
import type * as modules from "../../config/modules.ts";

export * from "../../config/modules.ts";

export const modulesLeftOut: typeof modules.modulesLeftOut = () => [];
