import { type Disposable, Uri, workspace } from 'vscode';

const SCHEME = 'memls';
const texts = new Map<string, string>();

/** A read-only document with this text. `name` gives it its title and its language. */
export function documentOf(name: string, text: string): Uri {
  const uri = Uri.from({ scheme: SCHEME, path: `/${name}`, query: String(texts.size) });
  texts.set(uri.query, text);
  return uri;
}

export function isOurs(uri: Uri): boolean {
  return uri.scheme === SCHEME;
}

export function provideDocuments(): Disposable {
  return workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (uri) => texts.get(uri.query),
  });
}
