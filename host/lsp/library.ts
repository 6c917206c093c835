/** This is bundled by itself, so that no other command parses the protocol's libraries. */
export { createConnection, LSPErrorCodes, ResponseError, TextDocuments } from "vscode-languageserver/node";
export { TextDocument } from "vscode-languageserver-textdocument";
