/** The fields of ConfigMaps that try the match condition of the policy that denies. */
import { generateKeyPairSync } from "node:crypto";

const MEBIBYTE = 2 ** 20;
const KEY = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).toString();

const base64 = (text: string) => Buffer.from(text).toString("base64");
const filled = (part: string) => "".padEnd(MEBIBYTE, part);
const entries = (count: number, value: string) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, value]));

/** Each holds as much as the API server takes. JSON spends six bytes on each bracket of the XML. */
export const FULL_CONFIG_MAPS = {
  letters: { data: { a: filled("a") } },
  xml: { data: { a: filled("<entry name='a'>some text</entry>\n") } },
  bytes: { binaryData: { a: base64(filled("\0\x01")) } },
  "many-entries": { binaryData: entries(1000, base64("a".repeat(1048))) },
};

export const CONFIG_MAPS_WITH_KEYS = {
  "in data": { data: { a: "b", c: KEY } },
  "in embedded JSON": { data: { a: JSON.stringify({ key: KEY }) } },
  "of PGP": { data: { a: KEY.replaceAll("PRIVATE KEY", "PGP PRIVATE KEY BLOCK") } },
  "at the start of binaryData": { data: { a: "b" }, binaryData: { c: base64(KEY.replace(/-----END.*/, "")) } },
  "one byte into binaryData": { binaryData: { a: base64(`\0${KEY.replace(/-----END.*/, "")}`) } },
  "two bytes into binaryData": { binaryData: { a: base64(`\0\0${KEY.replace(/-----END.*/, "")}`) } },
  "in base64 with line breaks": { binaryData: { a: base64(KEY).replace(/.{4}/g, "$&\n") } },
  "among more entries than can be searched": { data: { ...entries(20_000, ""), z: KEY } },
};
