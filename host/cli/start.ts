/** This is the executable. It is tiny, since whatever is in it has to be parsed at every start. */
import { BUNDLE, Bundles } from "./code-cache.ts";

/** The compiler is an ES module. */
const IMPORTING_COMMANDS = ["build", "test"];

if (IMPORTING_COMMANDS.includes(process.argv[2] ?? "")) require(`${__dirname}/${BUNDLE}`);
else new Bundles(__dirname, require).require(BUNDLE);
