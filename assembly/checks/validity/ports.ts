import { Node } from "../../sdk";

export function protocolOf(port: Node): string {
  const protocol = port.get("protocol").text;
  return protocol == "" ? "TCP" : protocol;
}
