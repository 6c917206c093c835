/** In place of host/crd/libraries.ts. A module's question cannot wait for a download, so both are in the bundle. */
import { RE2JS } from "re2js";
import { answerRules } from "../crd/cel/rules.ts";
import type * as libraries from "../crd/libraries.ts";

export const loadCel: typeof libraries.loadCel = () => ({ answerRules });

export const loadRe2: typeof libraries.loadRe2 = () => ({ RE2JS });
