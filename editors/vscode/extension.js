// Starts `gameproof lsp` for .game files.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async () => {
  const command = vscode.workspace.getConfiguration("gameproof").get("path") || "gameproof";
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "gameproof" }));
  // Not as initializationOptions: the server would go back to those when a setting is removed.
  const synchronize = { configurationSection: "gameproof" };
  client = new LanguageClient("gameproof", "gameproof", { command, args: ["lsp"] }, { documentSelector, synchronize });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot start "${command} lsp". Install gameproof, or set gameproof.path.`);
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
