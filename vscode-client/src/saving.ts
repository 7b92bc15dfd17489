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

/** Tabs count too: the server hears of a file only once an extension can see its text. */
export function hasUnsavedEdits(file: Uri): boolean {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  return [
    ...workspace.textDocuments.filter((document) => document.isDirty).map((document) => document.uri),
    ...tabs.flatMap((tab) => (tab.isDirty && tab.input instanceof TabInputText ? [tab.input.uri] : [])),
  ].some((uri) => realPath(uri) === realPath(file));
}

/** Saves those of the files that have unsaved edits, and throws if one cannot be. */
export async function save(files: Uri[]): Promise<void> {
  const paths = files.map(realPath);
  for (const document of workspace.textDocuments) {
    if (document.isDirty && paths.includes(realPath(document.uri))) {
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
}
