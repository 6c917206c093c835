/** In place of host/check/crd/libraries.ts. A module's question cannot wait for a download, so both are in the bundle. */
import { RE2JS } from "re2js";
import { answerRules } from "../../check/crd/cel/rules.ts";
import type * as libraries from "../../check/crd/libraries.ts";

export const loadCel: typeof libraries.loadCel = () => ({ answerRules });

export const loadRe2: typeof libraries.loadRe2 = () => ({ RE2JS });
