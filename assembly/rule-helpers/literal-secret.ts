import { couldBeSecret, holdsPrivateKeyBody, namesSecret } from "../sdk";

/** This says what a named value gives away, for a message; "" if nothing. */
export function describeSecret(name: string, value: string): string {
  if (holdsPrivateKeyBody(value)) return "a private key";
  return namesSecret(name) && couldBeSecret(value) ? "what looks like a secret" : "";
}
