/** This is what the generators of one ApplicationSet share. */

import type { Unseen } from "../../../model/deployment.ts";
import type { Deployed, Outcome, Site } from "../../gitops/controller.ts";
import type { Filler } from "./filler.ts";

export interface Run extends Pick<Outcome, "caveat" | "revision" | "isAsked"> {
  applicationSet: Deployed;
  site: Site;
  filler: Filler;
  /** These files hold parameters, and are no manifests. */
  reads: Set<string>;
  unseen: Unseen[];
}
