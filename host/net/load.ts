import { loadBundle } from "../installation.ts";

/** The HTTP client is a bundle of its own, so that a run without the network never loads it. */
export function loadHttp(): typeof import("./client.ts") {
  return loadBundle("net");
}
