/** A version of Kubernetes is known by the Y of 1.Y. */
import { isDigit } from "../text/ascii";
import { naturalNumber, skipWhile } from "../text/strings";

export const OLDEST_MINOR = 25;
export const NEWEST_MINOR = 37;

/** This gives the minor of `1.34`, `v1.34` or `v1.34.3-gke.1`; -1 for anything else. */
export function minorOfRelease(written: string): i32 {
  const text = written.startsWith("v") ? written.substring(1) : written;
  if (!text.startsWith("1.") || (text.startsWith("1.0") && isDigit(text.charCodeAt(3)))) return -1;
  const end = skipWhile(text, 2, isDigit);
  const isWhole = end == text.length || (text.charAt(end) == "." && isDigit(text.charCodeAt(end + 1)));
  return isWhole ? naturalNumber(text.substring(2, end)) : -1;
}
