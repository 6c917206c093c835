/** Prints the key under which the action caches an installation. */
import { sourceDigest } from "./sources.mjs";

console.log(sourceDigest());
