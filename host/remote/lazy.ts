import type { Remote } from "../render/remote.ts";
import { once } from "../util/once.ts";
import { checkoutAt } from "./git/checkout.ts";
import type { RemoteOptions } from "./options.ts";

/** A run that asks for no address loads nothing that fetches. */
export function lazyRemote(options: RemoteOptions): Remote {
  const fetcher = once(async () => new (await import("./fetcher.ts")).Fetcher(options));
  return { fetch: async (...asked) => (await fetcher()).fetch(...asked), checkoutAt };
}
