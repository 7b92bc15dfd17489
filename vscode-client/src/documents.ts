import { Disposable, Uri, workspace } from 'vscode';

const SCHEME = 'memls';
const texts = new Map<string, string>();
let made = 0;

/** A read-only document with this text. `name` gives it its title and its language. */
export function documentOf(name: string, text: string): Uri {
  const uri = Uri.from({ scheme: SCHEME, path: `/${name}`, query: String(made++) });
  texts.set(uri.query, text);
  return uri;
}

function isOurs(uri: Uri): boolean {
  return uri.scheme === SCHEME;
}

export function provideDocuments(): Disposable {
  return Disposable.from(
    workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: (uri) => texts.get(uri.query),
    }),
    workspace.onDidCloseTextDocument(
      ({ uri, isClosed }) => isOurs(uri) && isClosed && texts.delete(uri.query),
    ),
  );
}
