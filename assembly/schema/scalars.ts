/** This file holds one value to the form of its type. */
import { Node } from "../document/node";
import { Report } from "../engine/report";
import { couldBeBase64, couldBeQuantity, couldBeTime, isBase64, isQuantity } from "./formats";
import { Form } from "./table";
import { isTime } from "./times";
import { nounOfForm, placeOf } from "./wording";

function isWhole(node: Node): bool {
  return node.number == floor(node.number);
}

/** This says whether the value is of the right JSON type. */
export function hasForm(node: Node, form: Form): bool {
  switch (form) {
    case Form.Any:
      return true;
    case Form.Struct:
    case Form.Map:
      return node.isMap();
    case Form.List:
      return node.isList();
    case Form.Boolean:
      return node.isBool();
    case Form.Int32:
    case Form.Int64:
      return isWhole(node);
    case Form.Number:
      return node.isNumber();
    case Form.IntOrString:
      return node.isString() || isWhole(node);
    case Form.Quantity:
      return node.isString() || node.isNumber();
    case Form.Bytes:
      // Go also decodes bytes from a list of numbers.
      return node.isString() || (node.isList() && node.items().every((item) => item.number >= 0 && item.number < 256));
    default:
      return node.isString();
  }
}

function refuse(report: Report, node: Node, fault: string, help: string, couldBeMended: bool = false): void {
  report
    .add(node, `${placeOf(node)} ${fault}`)
    .help(help)
    .allowingForVariables(couldBeMended);
}

/** The value must have the right JSON type. */
export function checkFormat(report: Report, node: Node, form: Form): void {
  if (form == Form.Int32 || form == Form.IntOrString) {
    const number = node.number;
    if (number > i32.MAX_VALUE || number < i32.MIN_VALUE)
      refuse(report, node, "does not fit in 32 bits", "keep it within ±2147483647");
  } else if (form == Form.Int64) {
    if (!node.isInteger()) refuse(report, node, "does not fit in 64 bits", "keep it within ±9223372036854775807");
  } else if (form == Form.Quantity) {
    if (node.isString() && !isQuantity(node))
      refuse(report, node, "is not a quantity", `write ${nounOfForm(form)}`, couldBeQuantity(node.text));
  } else if (form == Form.Bytes) {
    if (node.isString() && !isBase64(node))
      refuse(report, node, "is not base64", "encode it, with padding", couldBeBase64(node.text));
  } else if (form == Form.Time) {
    if (!isTime(node.text, false))
      refuse(report, node, "is not a timestamp", "write it as in 2025-01-31T12:00:00Z", couldBeTime(node.text));
  } else if (form == Form.MicroTime && !isTime(node.text, true)) {
    const help = "write it as in 2025-01-31T12:00:00.000000Z";
    refuse(report, node, "is not a timestamp with microseconds", help, couldBeTime(node.text));
  }
}
