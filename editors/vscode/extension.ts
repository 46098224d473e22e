import { window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const settings = workspace.getConfiguration("lootsmith");
  const command = settings.get("path", "lootsmith");
  client = new LanguageClient(
    "Lootsmith",
    { command, args: ["lsp", ...settings.get<string[]>("arguments", [])] },
    { documentSelector: [{ scheme: "file", pattern: "**/*.{json,rhai,mcmeta,mcfunction,csv,tsv,xdb,cr}" }] },
  );
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`Could not start "${command}". Install Lootsmith, or set lootsmith.path.`);
  }
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
