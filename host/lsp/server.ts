/** Speaks the Language Server Protocol over standard input and output. */

import { pathToFileURL } from "node:url";
import type { ClientCapabilities, InitializeParams, ServerCapabilities } from "vscode-languageserver";
import { version } from "../../package.json";
import { loadBundle } from "../installation.ts";
import type { ProgressSink } from "../model/progress.ts";
import { UserError } from "../util/errors.ts";
import { Actions, FIX_ALL, NotFixed, OWN_FIX_ALL, QUICK_FIX } from "./actions.ts";
import { hoverAt } from "./hover.ts";
import { SOURCE } from "./marks.ts";
import { Overtaken } from "./outputs.ts";
import { EditorProgress } from "./progress.ts";
import { type Engine, Session } from "./session.ts";

const INCREMENTAL = 2;
const WARNING = 2;

const CAPABILITIES: ServerCapabilities = {
  positionEncoding: "utf-16",
  textDocumentSync: { openClose: true, change: INCREMENTAL, save: true },
  hoverProvider: true,
  codeActionProvider: { codeActionKinds: [QUICK_FIX, FIX_ALL, OWN_FIX_ALL], resolveProvider: true },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

function rootsOf({ workspaceFolders, rootUri, rootPath }: InitializeParams): string[] {
  if (workspaceFolders?.length) return workspaceFolders.map(({ uri }) => uri);
  return rootUri ? [rootUri] : rootPath ? [pathToFileURL(rootPath).href] : [];
}

/** The connection ends the process when the editor says so, or is gone. */
export function serve(engineWith: (progress: ProgressSink) => Engine): void {
  const library = loadBundle<typeof import("./library.ts")>("lsp");
  const connection = library.createConnection(process.stdin, process.stdout);
  const documents = new library.TextDocuments(library.TextDocument);
  let client: ClientCapabilities = {};
  let roots: string[] = [];
  let watchesAll = true;
  let written: Promise<void> = Promise.resolve();
  const send = (method: string, params: object): void => {
    // A message fails only once the editor is gone.
    written = connection.sendNotification(method, params).catch(() => {});
  };
  const warn = (message: string): void =>
    send("window/showMessage", { type: WARNING, message: `${SOURCE}: ${message}` });

  const cannotWatch = (cause: string): void => {
    if (!watchesAll) return;
    watchesAll = false;
    warn(`cannot watch every folder (${cause}), so it may miss what other programs change`);
    if (!client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    const watching = {
      id: "files",
      method: "workspace/didChangeWatchedFiles",
      registerOptions: { watchers: [{ globPattern: "**/*" }] },
    };
    connection.sendRequest("client/registerCapability", { registrations: [watching] }).catch(() => {});
  };
  const progress = new EditorProgress(connection.window);
  const session = new Session(
    {
      publish: (params) => send("textDocument/publishDiagnostics", params),
      flush: () => written,
      logBug: (text) => connection.console.error(`wardpack has a bug: ${text}`),
      rest: () => progress.clear(),
      cannotWatch,
    },
    engineWith(progress),
  );
  const actions = (): Actions =>
    new Actions(session, {
      resolvesEdits: client.textDocument?.codeAction?.resolveSupport?.properties.includes("edit") ?? false,
      checksVersions: client.workspace?.workspaceEdit?.documentChanges ?? false,
    });
  const refuse = (error: unknown): never => {
    const { ResponseError, LSPErrorCodes } = library;
    if (error instanceof Overtaken) throw new ResponseError(LSPErrorCodes.ContentModified, "the text has changed");
    throw error instanceof UserError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  };

  connection.onInitialize((params) => {
    [client, roots] = [params.capabilities, rootsOf(params)];
    session.setRoots(roots);
    return { capabilities: CAPABILITIES, serverInfo: { name: SOURCE, version } };
  });
  connection.onInitialized(() => {
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      roots = [...roots.filter((root) => !removed.some(({ uri }) => uri === root)), ...added.map(({ uri }) => uri)];
      session.setRoots(roots);
    });
  });
  documents.onDidChangeContent(({ document }) => session.update(document));
  documents.onDidClose(({ document }) => session.close(document.uri));
  documents.onDidSave(({ document }) => session.touch([document.uri]));
  connection.onDidChangeWatchedFiles(({ changes }) => session.touch(changes.map(({ uri }) => uri)));
  connection.onHover(({ textDocument: { uri }, position }) => {
    const file = session.files.get(uri);
    if (!file) return null;
    const marks = file.marked?.version === file.document.version ? file.marked.marks : [];
    return hoverAt(file.document, position, marks, file.site.pages);
  });
  connection.onCodeAction((params) => actions().offer(params).catch(refuse));
  connection.onCodeActionResolve((action) =>
    actions()
      .resolve(action)
      .catch((error) => {
        if (!(error instanceof NotFixed)) refuse(error);
        warn(error.message);
        return action;
      }),
  );
  documents.listen(connection);
  connection.listen();
}
