// What the editor holds that the disk does not.
import { realpathSync } from 'node:fs';
import { TabInputText, type Uri, window, workspace } from 'vscode';

/** A change was made in the editor, and is not on disk. */
export class NotSaved extends Error {}

/** A file may be open under another name, through a link. */
function realPath(uri: Uri): string {
  try {
    return realpathSync.native(uri.fsPath);
  } catch {
    return uri.fsPath;
  }
}

/** By their real paths. Tabs count too: the server hears of a file only once an extension can see its text. */
export function unsavedFiles(): string[] {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  return [
    ...workspace.textDocuments.filter((document) => document.isDirty).map((document) => document.uri),
    ...tabs.flatMap((tab) => (tab.isDirty && tab.input instanceof TabInputText ? [tab.input.uri] : [])),
  ].map(realPath);
}

export function hasUnsavedEdits(file: Uri): boolean {
  return unsavedFiles().includes(realPath(file));
}

/** Saves the files, and throws if one cannot be. Those of `theirs` are left, and it resolves to their names. */
export async function save(files: Uri[], theirs: string[]): Promise<string[]> {
  const paths = files.map(realPath);
  const edited = workspace.textDocuments.filter(
    ({ isDirty, uri }) => isDirty && paths.includes(realPath(uri)),
  );
  const left = edited.filter(({ uri }) => theirs.includes(realPath(uri)));
  for (const document of edited) {
    if (!left.includes(document)) {
      const saved = await document.save().then(
        (done) => done,
        () => false,
      );
      if (!saved && document.isDirty) {
        throw new NotSaved(
          `${workspace.asRelativePath(document.uri)} could not be saved, so the change is only in the editor. Save the file to keep it.`,
        );
      }
    }
  }
  return left.map(({ uri }) => workspace.asRelativePath(uri));
}
