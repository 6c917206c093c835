/** `seccompProfile` and `appArmorProfile` have one shape and allow the same types. */
import { Finding, Report } from "../sdk";
import { SecurityContext } from "./pod-security-contexts";

/** This reports the profile at `key` if its type is anything but RuntimeDefault or Localhost, none included. */
export function reportIfUnconfined(context: SecurityContext, key: string, report: Report): Finding | null {
  const profile = context.node.get(key);
  if (!profile.isMap()) return null;
  const type = profile.get("type");
  if (type.isString() ? type.is("RuntimeDefault") || type.is("Localhost") : type.exists()) return null;
  return report
    .add(type, `${context.owner} sets ${key}${type.exists() ? `.type: ${type.shown}` : " without a type"}`)
    .help("set the type to RuntimeDefault or Localhost")
    .grants(key, ["*"]);
}
