import type { Delivery, Deployer } from "./deployment.ts";
import type { Origin } from "./origin.ts";
import type { Rendering } from "./results.ts";
import type { Past, Upstream } from "./update.ts";

/** A renderer's output knows this of its sources. */
export interface Rendered {
  by: Rendering;
  /** Every rendering of one written object has the same one, and it is counted once. One without it is not counted. */
  identity?: string;
  origin: Origin;
  /** Its source is a template, which other values may render otherwise and which no fix can edit. */
  isTemplated?: boolean;
  /** These values of Secrets went into it, and are masked wherever they appear. */
  secrets?: string[];
  /** A deployer names the version of what it was rendered from. */
  upstream?: Upstream;
  /** Nothing names its release. This gives the same object under the shortest name, if the chart then has it. */
  withShortName?(): Promise<Input | undefined>;
}

/** An input is one text of manifests. */
export interface Input {
  file: string;
  /** Gives UTF-8, or throws why it cannot. */
  read(): Buffer;
  /** It is meant to hold manifests, so it is never skipped for not parsing. */
  isExpected: boolean;
  /** Finding no object in it is an error, as it may be what a failed download or renderer left. */
  needsObject?: boolean;
  /** Other objects can refer to its objects, which are neither judged nor counted. */
  isContext?: boolean;
  /** It is skipped for this reason if it turns out to be a template. Without one, a template is an error. */
  templateExcuse?: string;
  rendered?: Rendered;
  delivery?: Delivery;
  deployer?: Deployer;
  /** A run with a base has an entry here for each object, by its `writtenKey`. That of a new object is undefined. */
  past?: Map<string, Past | undefined>;
  /** These values of Secrets went into the old versions of its objects. */
  oldSecrets?: string[];
}

/** The objects of a set would be applied together, and so can refer to each other. */
export type InputSet = Input[];

/** Says whether the user asked about the input. A rendering also holds the objects of other files. */
export function isAskedAbout({ isContext, rendered }: Input): boolean {
  return !isContext && (!rendered || rendered.identity !== undefined);
}
