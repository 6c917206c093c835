/** Reads what a server's refusal says, in a form that is safe to print. */
import { STATUS_CODES } from "node:http";
import type { HttpReply } from "../../net/client.ts";
import { UserError } from "../../util/errors.ts";
import { jsonMapIn, textAt } from "../../util/values.ts";

const LONGEST = 300;

export class Refusal extends UserError {
  constructor(
    readonly reply: HttpReply,
    message: string,
  ) {
    super(message);
  }
}

export function isDenial({ status }: HttpReply): boolean {
  return status === 401 || status === 403;
}

export function statusOf({ status }: HttpReply): string {
  return `${status} ${STATUS_CODES[status] ?? ""}`.trim();
}

function withoutSecrets(text: string, secrets: string[]): string {
  const forms = secrets.filter(Boolean).flatMap((secret) => {
    const asFormField = `${new URLSearchParams({ "": secret })}`.slice(1);
    return [secret, encodeURIComponent(secret), asFormField];
  });
  return forms.sort((a, b) => b.length - a.length).reduce((rest, form) => rest.replaceAll(form, "********"), text);
}

/** A registry or a token service may echo secrets in its messages, so those are masked. A proxy's page is left out. */
export function explanationIn(reply: HttpReply, secrets: string[]): string {
  const body = jsonMapIn(reply.body.toString());
  const messages = Array.isArray(body?.errors)
    ? body.errors.map((error) => textAt(error, "message") ?? textAt(error, "code"))
    : ["error_description", "details", "message", "error"].map((key) => textAt(body, key));
  const explanation = withoutSecrets(messages.filter(Boolean).join("; "), secrets);
  return explanation.replace(/\s+/g, " ").slice(0, LONGEST);
}
