import { type Disposable, type WebviewView, window } from 'vscode';
import { count, inPalette } from './messages';
import type { Answer, Code, Detail } from './protocol';
import type { ItemNode } from './queue';

const COMMANDS = ['answer', 'edit', 'skip', 'undo', 'ask', 'askForAudit'].map((name) => `memls.ui.${name}`);
const KEYS: Record<Answer['kind'], string> = { fix: 'F', true: 'T', instruction: 'I', remove: 'R' };
const STYLE = `
  body { padding: 0 12px 12px; overflow-wrap: anywhere; }
  h2 { font-size: inherit; margin: 10px 0 4px; }
  p { margin: 6px 0; }
  code, pre { font-family: var(--vscode-editor-font-family); font-size: 0.92em; }
  pre { margin: 4px 0; padding: 4px 6px; white-space: pre-wrap; background: var(--vscode-textCodeBlock-background); }
  pre div { min-height: 1em; padding-left: 2ch; text-indent: -2ch; }
  .added { background: var(--vscode-diffEditor-insertedTextBackground); }
  .removed { background: var(--vscode-diffEditor-removedTextBackground); }
  nav { display: flex; flex-wrap: wrap; gap: 4px; margin: 8px 0; }
  nav a, nav a:hover { padding: 3px 8px; border-radius: 2px; text-decoration: none; color: var(--vscode-foreground);
    border: 1px solid var(--vscode-panel-border); background: var(--vscode-editor-background); }
  nav a:hover { background: var(--vscode-list-hoverBackground); }
  kbd { padding: 0; margin-left: 6px; border: 0; box-shadow: none; background: none; color: var(--vscode-descriptionForeground); }`;

/** The view below the queue: why the chosen item is there, its code, and the answers. It runs no script. */
export class DetailView implements Disposable {
  private view: WebviewView | undefined;
  private body = '';
  private readonly registered = window.registerWebviewViewProvider('memls.detail', {
    resolveWebviewView: (view) => {
      this.view = view;
      view.webview.options = { enableCommandUris: [...COMMANDS, 'memls.show'] };
      view.onDidDispose(() => {
        this.view = undefined;
      });
      this.draw();
    },
  });

  /** With no item chosen, it takes all that there are. */
  show(what: Detail | ItemNode[]): void {
    this.body = Array.isArray(what) ? summary(what) : describe(what);
    this.draw();
  }

  dispose(): void {
    this.registered.dispose();
  }

  private draw(): void {
    if (this.view) {
      const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`;
      this.view.webview.html = `<!DOCTYPE html><html lang="en"><head>${policy}<style>${STYLE}</style></head><body>${this.body}</body></html>`;
    }
  }
}

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function sentence(text: string): string {
  return escaped(inPalette(text)).replace(/`([^`]+)`/g, '<code>$1</code>');
}

function link(label: string, command: string, ...args: unknown[]): string {
  return `<a href="command:${command}?${escaped(encodeURIComponent(JSON.stringify(args)))}">${label}</a>`;
}

function button(title: string, key: string | undefined, name: string, ...args: unknown[]): string {
  return link(`${escaped(title)}${key ? `<kbd>${key}</kbd>` : ''}`, `memls.ui.${name}`, ...args);
}

function summary(items: ItemNode[]): string {
  const problems = items.filter((node) => node.isProblem).length;
  if (problems > 0) {
    return `<p>Choose one of the ${count(problems, 'problem')} above.</p>`;
  }
  return items.length === 0
    ? '<p>There are no problems, and every passage is verified.</p>'
    : `<p>There are no problems that memls can prove. It cannot tell whether the unverified passages are true.</p><nav>${
        button('Verify them myself', 'S', 'skip') + button('Ask the agent to', undefined, 'askForAudit')
      }</nav>`;
}

/** No answer is set off from the others, since only the reader can tell which is right. */
function describe(detail: Detail): string {
  const answers = detail.answers.map((answer, index) => {
    const isFirst = detail.answers.findIndex((other) => other.kind === answer.kind) === index;
    return button(answer.title, isFirst ? KEYS[answer.kind] : undefined, 'answer', index);
  });
  const others = [
    button('Edit', 'E', 'edit'),
    button('Skip', 'S', 'skip'),
    button('Ask the agent', 'A', 'ask'),
  ];
  const hint = 'Nobody has verified it. To do so by other code, select that and run “Use as Evidence”.';
  return [
    `<h2>${escaped(`${detail.file}:${detail.line}`)} · ${detail.kind}</h2>`,
    ...[...detail.reasons, ...(detail.kind === 'unverified' ? [hint] : [])].map(
      (text) => `<p>${sentence(text)}</p>`,
    ),
    `<nav>${[...answers, ...others].join('')}</nav>`,
    ...detail.code.map(code),
  ].join('');
}

function code({ title, place, isDiff, lines, more }: Code): string {
  const style = (line: string) => (isDiff && { '+': 'added', '-': 'removed' }[line.charAt(0)]) || '';
  const rows = lines.map((line) => `<div class="${style(line)}">${escaped(line)}</div>`).join('');
  return [
    `<h2>${place ? link(escaped(title), 'memls.show', place) : escaped(title)}</h2>`,
    rows && `<pre>${rows}</pre>`,
    more > 0 ? `<p>and ${count(more, 'more line')}</p>` : '',
  ].join('');
}
