/** Only editors read this. The compiler driver makes this module from table.txt, in host/pack/compiler/schema-data.ts. */

/** The address of the types, which come first. */
export declare function tableStart(): usize;

/** These are offsets from there. */
export declare const FIELDS: i32;
export declare const TAGS: i32;
export declare const NAMES: i32;

/** These are indexes of types. */
export declare const API_VERSIONS: i32;
export declare const OBJECT_META: i32;
export declare const POD_SPEC: i32;
