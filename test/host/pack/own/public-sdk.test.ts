/** Holds the SDK's sources, and its page, to what public-sdk.d.ts promises. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { packageRoot } from "../../../../host/installation.ts";
import { publicMembers, publicNames, publicTypes } from "../../../../host/pack/compiler/public-sdk.ts";

const read = (file: string) => readFileSync(join(packageRoot, file), "utf8");

function functionOf(name: string, { parameters, type }: ts.SignatureDeclaration) {
  const listed = parameters.map((p) => `${p.type.getText()}${p.initializer || p.questionToken ? "?" : ""}`);
  return `${name}(${listed}): ${type?.getText()}`;
}

function membersOf({ name, members }: ts.ClassDeclaration) {
  const all = members.flatMap((member) => (ts.isConstructorDeclaration(member) ? [...member.parameters] : [member]));
  return all.flatMap((member) => {
    const flags = ts.getCombinedModifierFlags(member);
    if (flags & ts.ModifierFlags.Private || (ts.isParameter(member) && flags === 0)) return [];
    const path = `${name.text}${flags & ts.ModifierFlags.Static ? "." : "#"}${member.name.getText()}`;
    return ts.isMethodDeclaration(member) ? functionOf(path, member) : `${path}: ${member.type?.getText()}`;
  });
}

/** A line for each function, member, type and constant. A getter and a field read alike. */
function signaturesIn(text: string) {
  return ts.createSourceFile("a.ts", text, ts.ScriptTarget.Latest, true).statements.flatMap((statement) => {
    if (ts.isClassDeclaration(statement)) return membersOf(statement);
    if (ts.isFunctionDeclaration(statement)) return functionOf(statement.name.text, statement);
    if (ts.isEnumDeclaration(statement))
      return statement.members.map((member) => `${statement.name.text}.${member.name.getText()}`);
    if (ts.isTypeAliasDeclaration(statement)) return `${statement.name.text} = ${statement.type.getText()}`;
    return ts.isVariableStatement(statement) ? statement.declarationList.declarations[0].name.getText() : [];
  });
}

it("promises nothing that the sources lack", () => {
  const exported = [...read("assembly/sdk.ts").matchAll(/from "\.\/(.+)"/g)].map(([, file]) => file);
  const files = [...exported, "engine/memo", "others/indexes"];
  const present = files.flatMap((file) => signaturesIn(read(`assembly/${file}.ts`)));
  const promised = signaturesIn(publicTypes());
  expect(promised.length).toBeGreaterThan(190);
  expect(promised.filter((signature) => !present.includes(signature))).toEqual([]);
});

it("has every public name on the SDK's page", () => {
  const words = new Set(
    read("docs/writing-rules.md")
      .split("## The SDK")[1]
      .match(/`[^`]+`/g)
      .flatMap((code) => code.match(/\w+/g) ?? []),
  );
  const names = publicNames().flatMap((name) => [name, ...publicMembers(name)]);
  expect(names.filter((name) => !words.has(name))).toEqual([]);
});
