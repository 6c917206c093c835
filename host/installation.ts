import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Both host/ and the bundle's dist/ lie directly below it. */
export const packageRoot: string = fileURLToPath(new URL("..", import.meta.url));

/** The built modules that come with the package. */
export const packFolder: string = join(packageRoot, "build");
