import { Image } from "../kubernetes/image";
import { matchesAnyImagePattern } from "../kubernetes/image-pattern";
import { DOT, isDigit } from "../text/ascii";
import { isOneOf, naturalNumber, skipWhile } from "../text/strings";

/** This is a Ray release: `N.N` or `N.N.N`. */
export class RayVersion {
  private constructor(private readonly parts: i32[]) {}

  /** `rayVersion` may have a leading `v` and trailing text. */
  static parse(text: string): RayVersion | null {
    return RayVersion.leading(text.startsWith("v") ? text.substring(1) : text);
  }

  /** This gives the version in the tag of an image that is known to be Ray's, by its name, its tag or `patterns`. */
  static ofImage(image: Image, patterns: string[]): RayVersion | null {
    const python = image.tag.indexOf("-py");
    const hasRayTag =
      image.tag.startsWith("2.") && python > 0 && skipWhile(image.tag, python + 3, isDigit) >= python + 5;
    const isRay = hasRayTag || isOneOf(image.baseName, "ray ray-ml ray-llm") || matchesAnyImagePattern(patterns, image);
    return isRay ? RayVersion.leading(image.tag) : null;
  }

  private static leading(text: string): RayVersion | null {
    const parts: i32[] = [];
    for (let at = 0; parts.length < 3; ) {
      const end = skipWhile(text, at, isDigit);
      if (end == at) break;
      parts.push(naturalNumber(text.substring(at, end)));
      if (text.charCodeAt(end) != DOT) break;
      at = end + 1;
    }
    return parts.length >= 2 ? new RayVersion(parts) : null;
  }

  /** This says whether they differ in a component that both have. */
  differsFrom(other: RayVersion): bool {
    for (let i = 0; i < min(this.parts.length, other.parts.length); i++) {
      if (this.parts[i] != other.parts[i]) return true;
    }
    return false;
  }

  isBelow(major: i32, minor: i32): bool {
    return this.parts[0] != major ? this.parts[0] < major : this.parts[1] < minor;
  }

  /** It is higher for a later minor version. */
  get rank(): f64 {
    return <f64>this.parts[0] * 1000 + <f64>this.parts[1];
  }

  toString(): string {
    return this.parts.join(".");
  }
}
