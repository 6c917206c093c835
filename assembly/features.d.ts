/** The compiler sets each of these to 0 where no rule of a module needs it, and the code behind it is left out. */

/** The module has a validity rule, and only those read CRDs. */
declare const READS_CRDS: i32;
/** A rule has a parameter. */
declare const TAKES_PARAMETERS: i32;
/** A rule has a parameter that holds quantities. */
declare const TAKES_QUANTITIES: i32;
/** A rule is not one of Pod Security's, whose findings all lie in pods and which ask about no other object. */
declare const LOOKS_BEYOND_PODS: i32;
/** The module is `all`, which the host also asks on behalf of other modules. */
declare const ADVISES_HOST: i32;
/** A rule has `@scale`. */
declare const JUDGES_SCALE: i32;
