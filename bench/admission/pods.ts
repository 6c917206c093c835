/** pod-review.json is what kube-apiserver 1.34 sent to a webhook for a new pod, with its defaults and managed fields. */
import recorded from "./pod-review.json";

export interface PodReview {
  name: string;
  review: { request: object };
  /** The rules that must deny it at restricted. */
  deniedBy: string[];
}

export const COMPLIANT: PodReview = { name: "compliant", review: recorded, deniedBy: [] };

/** The commonest violator: the same pod with no security context. */
export const VIOLATING: PodReview = {
  name: "violating",
  review: JSON.parse(JSON.stringify(recorded), (key, value) => (key === "securityContext" ? undefined : value)),
  deniedBy: ["privilege-escalation-allowed", "capabilities-not-dropped", "root-not-prevented", "seccomp-missing"],
};
