/** Resolves a plain file on the web. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { basicAuthorization } from "../../net/url.ts";
import { sha256 } from "../../system/hash.ts";
import { FetchFailure } from "../address/failure.ts";
import { namesRelease } from "../address/versions.ts";
import { fileNameOf, type Resolved } from "../cache/cache.ts";
import { statusOf } from "../registry/refusal.ts";
import { refusalOf, type Web, webUrl } from "./web.ts";

export async function resolveFile(web: Web, written: string, sendsLogin = false): Promise<Resolved> {
  const url = webUrl(written);
  const value = sendsLogin ? basicAuthorization(new URL(written)) : undefined;
  const reply = await web.get(url, value ? { origin: url.origin, value } : undefined, { "accept-encoding": "gzip" });
  if (reply.status === 404 || reply.status === 410) throw new FetchFailure("absent", statusOf(reply));
  if (reply.status !== 200) throw refusalOf(reply, "it");
  const isPinned =
    (namesRelease(url.pathname) || /\/[\da-f]{40}\//.test(url.pathname)) &&
    !/\/(latest|heads|main|master)\//.test(url.pathname);
  const fill = async (folder: string): Promise<void> => writeFileSync(join(folder, fileNameOf(written)), reply.body);
  return { identity: sha256(reply.body), isPinned, fill };
}
