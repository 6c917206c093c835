/** The library's bundle has this in place of host/report/output.ts, since the terminal is its caller's. */
export * from "../report/output.ts";

export function printNote(): void {}
