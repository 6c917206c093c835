/** Plays an editor's part towards `wardpack lsp`. The benchmark uses it too. */
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type CodeAction,
  createMessageConnection,
  type Diagnostic,
  type Hover,
  type PublishDiagnosticsParams,
  type TextEdit,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { packageRoot } from "../../host/installation.ts";

export const MODERN = {
  textDocument: { codeAction: { resolveSupport: { properties: ["edit"] } } },
  workspace: { workspaceEdit: { documentChanges: true }, workspaceFolders: true },
};

export interface ClientOptions {
  args?: string[];
  env?: NodeJS.ProcessEnv;
  capabilities?: object;
  /** These are the editor's folders. By default it has the one in which the server starts. */
  folders?: string[];
}

export class Client {
  readonly server;
  readonly connection;
  /** These are the last diagnostics of each address. */
  readonly published = new Map<string, PublishDiagnosticsParams>();
  /** The server has shown or logged these. */
  readonly messages: string[] = [];
  readonly events = new EventEmitter();
  readonly #open = new Map<string, TextDocument>();
  #version = 0;

  private constructor(
    readonly root: string,
    { args = [], env }: ClientOptions,
  ) {
    this.server = spawn(process.execPath, [join(packageRoot, "dist/wardpack.cjs"), "lsp", ...args], {
      cwd: root,
      env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env },
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.connection = createMessageConnection(this.server.stdout, this.server.stdin);
    this.connection.onNotification("textDocument/publishDiagnostics", (params: PublishDiagnosticsParams) => {
      this.published.set(params.uri, params);
      this.events.emit("published", params);
    });
    for (const method of ["window/showMessage", "window/logMessage"])
      this.connection.onNotification(method, ({ message }) => void this.messages.push(message));
    this.connection.listen();
  }

  static async start(root: string, options: ClientOptions = {}) {
    const client = new Client(root, options);
    const { capabilities = MODERN, folders = ["."] } = options;
    const workspaceFolders = folders.map((name) => ({ name, uri: client.uriOf(name) }));
    await client.connection.sendRequest("initialize", { processId: process.pid, capabilities, workspaceFolders });
    await client.connection.sendNotification("initialized", {});
    return client;
  }

  uriOf(file: string) {
    return /^\w\w+:/.test(file) ? file : pathToFileURL(resolve(this.root, file)).href;
  }

  textOf(file: string) {
    return this.#open.get(this.uriOf(file))?.getText() ?? readFileSync(resolve(this.root, file), "utf8");
  }

  /** Opens the file or replaces its text, and gives the new version. */
  type(file: string, text = this.textOf(file)) {
    const [uri, version] = [this.uriOf(file), ++this.#version];
    const [method, params] = this.#open.has(uri)
      ? ["didChange", { textDocument: { uri, version }, contentChanges: [{ text }] }]
      : ["didOpen", { textDocument: { uri, version, languageId: "yaml", text } }];
    this.#open.set(uri, TextDocument.create(uri, "yaml", version, text));
    void this.connection.sendNotification(`textDocument/${method}`, params);
    return version;
  }

  /** Types, and gives the marks of that very text. */
  edit(file: string, text?: string) {
    this.type(file, text);
    return this.marks(file);
  }

  close(file: string) {
    this.#open.delete(this.uriOf(file));
    return this.connection.sendNotification("textDocument/didClose", { textDocument: { uri: this.uriOf(file) } });
  }

  /** Waits until the file's present text has marks that pass the test. */
  async marks(file: string, passes: (marks: Diagnostic[]) => boolean = () => true): Promise<Diagnostic[]> {
    const uri = this.uriOf(file);
    for (;;) {
      const last = this.published.get(uri);
      if (last && last.version === this.#open.get(uri)?.version && passes(last.diagnostics)) return last.diagnostics;
      await once(this.events, "published");
    }
  }

  marked(file: string, { range }: Diagnostic) {
    return TextDocument.create("", "yaml", 0, this.textOf(file)).getText(range);
  }

  actions(file: string, line = 0, only?: string[]): Promise<CodeAction[]> {
    const at = { line, character: 0 };
    const params = { textDocument: { uri: this.uriOf(file) }, range: { start: at, end: at } };
    return this.connection.sendRequest("textDocument/codeAction", { ...params, context: { diagnostics: [], only } });
  }

  /** Gives the text that the action makes of the file, or undefined if it has no edit for that. */
  async outcomeOf(action: CodeAction, file: string) {
    const { edit }: CodeAction = action.edit ? action : await this.connection.sendRequest("codeAction/resolve", action);
    const uri = this.uriOf(file);
    const [change] = (edit?.documentChanges ?? []) as { textDocument: { uri: string }; edits: TextEdit[] }[];
    const edits = change?.textDocument.uri === uri ? change.edits : edit?.changes?.[uri];
    return edits && TextDocument.applyEdits(TextDocument.create(uri, "yaml", 0, this.textOf(file)), edits);
  }

  hover(file: string, position: { line: number; character: number }): Promise<Hover | null> {
    return this.connection.sendRequest("textDocument/hover", { textDocument: { uri: this.uriOf(file) }, position });
  }

  /** Gives the server's exit status. */
  async stop() {
    if (this.server.exitCode !== null) return this.server.exitCode;
    const ended = once(this.server, "exit");
    await this.connection.sendRequest("shutdown");
    await this.connection.sendNotification("exit");
    const [status] = await ended;
    this.connection.dispose();
    return status;
  }
}
