/** These stand in for Argo CD's controllers. */

import type { Controller } from "../gitops/controller.ts";
import { renderApplication, sourcesOf } from "./application.ts";

export const ARGO_CD: Controller[] = [
  {
    kind: "argoproj.io/Application",
    pathsOf: (object) =>
      sourcesOf(object.get("spec"))
        .map((source) => source.get("path").text)
        // The root is most often that of another repository.
        .filter((path) => /[^./]/.test(path)),
    render: renderApplication,
  },
];
