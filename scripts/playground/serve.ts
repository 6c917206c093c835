/** `npm run playground [-- PORT]` runs this. */
import { existsSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { packageRoot } from "../../host/installation.ts";
import { causeOf } from "../../host/util/errors.ts";
import { serveFolder } from "./static-server.ts";

const folder = join(packageRoot, "dist/playground");
const [port = "8417"] = process.argv.slice(2);

try {
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error(`"${port}" is no port`);
  if (!existsSync(join(folder, "index.html"))) throw new Error('the playground is not built; run "npm run build"');
  const server = await serveFolder(folder, Number(port));
  console.log(`The playground is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
} catch (error) {
  console.error(`error: ${causeOf(error)}`);
  process.exitCode = 2;
}
