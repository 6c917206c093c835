/** This file knows how an object is sent to the API server, where a deployer says so. */
import { Resource } from "../../sdk";

export const enum Applying {
  Unknown,
  ClientSide,
  ServerSide,
  /** The object is created or replaced whole, so neither way of merging applies. */
  Whole,
}

export function applyingOf(resource: Resource): Applying {
  const delivery = resource.delivery;
  const way = delivery !== null ? delivery.facts.get("applied").text : "";
  if (way == "") return Applying.Unknown;
  // Argo CD lets an object override the options of its Application.
  const options = `,${resource.annotations.get("argocd.argoproj.io/sync-options").text.replaceAll(" ", "")},`;
  if (options.includes(",Replace=true,")) return Applying.Whole;
  if (options.includes(",ServerSideApply=false,")) return Applying.Unknown;
  return way == "server-side" || options.includes(",ServerSideApply=true,") ? Applying.ServerSide : Applying.ClientSide;
}
