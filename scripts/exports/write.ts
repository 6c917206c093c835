/** This file builds the package's exports. The component must have been made. */
import { bundleBrowserExport } from "./browser.ts";
import { writeDeclarations } from "./declarations.ts";
import { bundleLibrary } from "./library.ts";

await Promise.all([bundleLibrary(), bundleBrowserExport()]);
writeDeclarations();
