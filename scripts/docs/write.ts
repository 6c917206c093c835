import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { generatedPages } from "./pages.ts";

const pages = generatedPages(".");
rmSync("docs/rules", { recursive: true, force: true });
mkdirSync("docs/rules");
for (const [path, text] of pages) writeFileSync(path, text);
