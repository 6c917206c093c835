import { Fields } from "./fields";
import { Syntax } from "./syntax";

/** This checks references by `apiGroup`, `kind` and `name`, as the kinds of networking have them. */
export function checkObjectReferences(references: Fields): void {
  references.mustHave("kind name");
  references.at("kind|name").mustBe(Syntax.PathSegment);
  references.at("apiGroup").mustBe(Syntax.DnsSubdomain);
  references.at("apiGroup").mustNotBeEmpty();
}
