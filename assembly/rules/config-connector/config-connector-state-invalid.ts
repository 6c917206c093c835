/**
 * Finds a `stateIntoSpec` that is neither `Absent` nor `Merge`.
 *
 * The field takes a capital letter, although the annotation `state-into-spec` takes the same words without
 * one. The API server refuses the object, and Config Connector is left without its configuration.
 *
 * @severity error
 * @kinds core.cnrm.cloud.google.com/ConfigConnector core.cnrm.cloud.google.com/ConfigConnectorContext
 * @fix safe
 * @checked-against Config Connector at commit cdb85ec (after v1.155.0)
 * @mend Write `Absent`, which Config Connector recommends, or `Merge`.
 * @exempt For a template whose value is filled in before it is applied.
 */
import { checkStateIntoSpec } from "../../rule-helpers/state-into-spec";
import { Report, Resource } from "../../sdk";

export function check(connector: Resource, report: Report): void {
  checkStateIntoSpec(connector.spec.get("stateIntoSpec"), "stateIntoSpec", "Absent", "Merge", report);
}
