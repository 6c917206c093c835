import { canonical } from "../../findings/grant";
import { Matches, Resource } from "../../sdk";

/** This gives the one object that has the name, in the own set or else beside it. Variants that differ give null. */
export function soleVariant(matches: Matches): Resource | null {
  const variants = matches.few();
  if (variants.length == 0) return matches.elsewhere;
  for (let i = 1; i < variants.length; i++) {
    if (canonical(variants[i].root) != canonical(variants[0].root)) return null;
  }
  return variants[0];
}
