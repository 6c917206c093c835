/** This file judges `seccompProfile` and `appArmorProfile`, which have one shape and allow the same types. */
import { Node } from "../sdk";

/** This says whether the profile's type is anything but RuntimeDefault or Localhost, none included. */
export function failsToConfine(profile: Node): bool {
  if (!profile.isMap()) return false;
  const type = profile.get("type");
  return type.isString() ? !type.is("RuntimeDefault") && !type.is("Localhost") : !type.exists();
}

/** The text follows "sets" in a message. */
export function describeProfile(profile: Node): string {
  const type = profile.get("type");
  return type.exists() ? `${profile.key}.type: ${type.shown}` : `${profile.key} without a type`;
}
