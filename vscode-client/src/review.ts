import { commands, Disposable, EventEmitter, Range, type TreeDataProvider, window } from 'vscode';
import { askTheAgent } from './ask';
import { DetailView } from './detail';
import { complain, count, plain } from './messages';
import { Project } from './project';
import type { Answer, Detail } from './protocol';
import { type ItemNode, itemsIn, queueOf } from './queue';
import { mayTakeNested } from './retire';
import type { Server } from './server';
import { byProject, type Node } from './tree';

/** Code that changes under an item may be shown an instant before the key, so "Still true" is then refused once. */
function vouchOnlyForWhatWasChosen(now: Detail, chosen: Detail | undefined): void {
  const [answer, earlier] = [now, chosen].map((detail) =>
    detail?.answers.find(({ kind }) => kind === 'true'),
  );
  if (answer && earlier && 'seen' in answer.options && 'seen' in earlier.options) {
    answer.options.seen = earlier.options.seen;
  }
}

/** The Review view: the queue, the item that is chosen in it, and the answers to that. */
export class ReviewView implements TreeDataProvider<Node>, Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = window.createTreeView('memls.review', { treeDataProvider: this });
  private readonly detail = new DetailView();
  private readonly owned: Disposable;
  private roots: Node[] = [];
  /** The place in the list. It stays when its item is rewritten before its detail comes. */
  private selected: ItemNode | undefined;
  private chosen: { node: ItemNode; detail: Detail } | undefined;
  private readonly answered: { project: Project; id: string | undefined }[] = [];
  private working: Promise<void> = Promise.resolve();
  private isRefreshDue = false;

  constructor(private readonly server: Server) {
    const onItem = (name: string, run: (...args: never[]) => Promise<unknown>) =>
      commands.registerCommand(`memls.ui.${name}`, (...args: never[]) => this.inTurn(() => run(...args)));
    // A key answers the item that was shown when it was pressed, and never the next.
    const onShown = (name: string, kind: Answer['kind']) =>
      commands.registerCommand(`memls.ui.${name}`, () => {
        const shown = this.chosen;
        return this.inTurn(
          async () =>
            shown?.node.id === this.chosen?.node.id && this.answer(shown, (one) => one.kind === kind),
        );
      });
    this.owned = Disposable.from(
      this.view,
      this.detail,
      this.changed,
      server.onChange(() => this.refreshSoon()),
      this.view.onDidChangeVisibility(() => this.refreshSoon()),
      onItem('choose', (id: string) => this.choose(this.items().find((node) => node.id === id))),
      onItem('answer', (index: number) => this.answer(this.chosen, (_, at) => at === index)),
      onShown('fix', 'fix'),
      onShown('stillTrue', 'true'),
      onShown('instruction', 'instruction'),
      onShown('remove', 'remove'),
      onItem('edit', () => this.showInFile(true)),
      onItem('skip', () => this.step(1)),
      onItem('previous', () => this.step(-1)),
      onItem('undo', () => this.undo()),
      onItem('ask', async () => this.chosen && askTheAgent(this.chosen.detail.prompt)),
    );
  }

  getTreeItem(node: Node): Node {
    return node;
  }

  getChildren(parent?: Node): Node[] {
    return parent?.children ?? this.roots;
  }

  getParent(node: Node): Node | undefined {
    return node.parent;
  }

  dispose(): void {
    this.owned.dispose();
  }

  /** Opens the view at the item on a line, else at the chosen one, else at the first problem. */
  async open(project?: Project, entry?: string): Promise<void> {
    await commands.executeCommand('memls.review.focus');
    await this.inTurn(async () => {
      await this.refresh();
      const isMeant = (node: ItemNode) =>
        node.project.overview.uri === project?.overview.uri && `${node.file}:${node.item.line}` === entry;
      const items = this.items();
      await this.choose(items.find(isMeant) ?? this.chosen?.node ?? items.find((node) => node.isProblem));
    });
  }

  /** Whether selected code of a project has a passage to be the evidence of. */
  hasChosenIn(project: Project): boolean {
    return this.view.visible && this.chosen?.node.project.overview.uri === project.overview.uri;
  }

  /** Answers, moves and refreshes must not overtake each other. */
  private inTurn(work: () => Promise<unknown>): Promise<void> {
    this.working = this.working.then(work).then(() => undefined, complain);
    return this.working;
  }

  private items(): ItemNode[] {
    return itemsIn(this.roots);
  }

  private refreshSoon(): void {
    const problems = this.server.problems();
    this.view.badge = { value: problems, tooltip: count(problems, 'problem') };
    if (this.view.visible && !this.isRefreshDue) {
      this.isRefreshDue = true;
      void this.inTurn(() => {
        this.isRefreshDue = false;
        return this.refresh();
      });
    }
  }

  /** An item that is gone gives way to another on its line, or to the next of its sort. */
  private async refresh(): Promise<void> {
    const old = this.selected;
    const alike = () => this.items().filter((node) => node.isProblem === old?.isProblem);
    const index = alike().findIndex((node) => node.id === old?.id);
    this.roots = await byProject(await Project.all(this.server), queueOf);
    const problems = this.items().filter((node) => node.isProblem).length;
    this.view.description = problems > 0 ? count(problems, 'problem') : 'no problems';
    this.changed.fire();
    const isOnItsLine = (node: ItemNode) =>
      node.parent?.id === old?.parent?.id && node.item.line === old?.item.line;
    await this.select(
      alike().find((node) => node.id === old?.id) ??
        alike().find(isOnItsLine) ??
        alike()[index] ??
        alike()[0],
      false,
    );
  }

  private async select(node: ItemNode | undefined, focus: boolean): Promise<void> {
    // An item may be settled between the list and the question about it.
    const detail = await node?.project
      .execute<Detail>('memls.queue', { file: node.file, id: node.item.id })
      .catch(() => undefined);
    const isOther = node?.id !== this.chosen?.node.id;
    if (detail && !isOther && !focus) {
      vouchOnlyForWhatWasChosen(detail, this.chosen?.detail);
    }
    this.selected = node;
    this.chosen = node && detail && { node, detail };
    const kinds = this.chosen?.detail.answers.map((answer) => answer.kind);
    await commands.executeCommand('setContext', 'memls.chosen', this.chosen ? [node?.id] : []);
    await commands.executeCommand('setContext', 'memls.answers', kinds ? ['edit', ...kinds].join(' ') : '');
    this.detail.show(this.chosen?.detail ?? this.items());
    if (node && this.view.visible && (isOther || focus)) {
      await this.view.reveal(node, { focus });
    }
  }

  private async choose(node: ItemNode | undefined): Promise<void> {
    await this.select(node, true);
    await this.showInFile(false);
  }

  private async showInFile(toEdit: boolean): Promise<void> {
    if (this.chosen) {
      const { node, detail } = this.chosen;
      const line = node.item.line - 1;
      const selection = toEdit
        ? new Range(line, 0, line, 0)
        : new Range(detail.line - 1, 0, detail.endLine, 0);
      await window.showTextDocument(node.project.uri(node.file), { preserveFocus: !toEdit, selection });
    }
  }

  /** Problems and unverified passages are two rounds. */
  private step(by: number): Promise<void> {
    const now = this.chosen?.node;
    const round = [true, false].flatMap((first) => this.items().filter((node) => node.isProblem === first));
    const index = round.findIndex((node) => node.id === now?.id);
    return this.choose(round[index + by] ?? round[0]);
  }

  private async answer(
    chosen: typeof this.chosen,
    isMeant: (answer: Answer, index: number) => boolean,
  ): Promise<void> {
    const answer = chosen?.detail.answers.find(isMeant);
    if (!chosen || !answer || !(await mayTakeNested(chosen.node.item.label, answer.also ?? []))) {
      return;
    }
    try {
      await chosen.node.project.execute(answer.command, answer.options);
      this.answered.push({ project: chosen.node.project, id: chosen.node.id });
      this.view.message = `${answer.title}: “${plain(chosen.node.item.label).slice(0, 40)}”. U undoes it.`;
    } finally {
      // What is refused, as when the code changed while it was shown, comes up again as it is now.
      await this.refresh();
      await this.choose(this.chosen?.node);
    }
  }

  private async undo(): Promise<void> {
    const last = this.answered.at(-1);
    if (last) {
      await last.project.run('undo');
      this.answered.pop();
      await this.refresh();
      await this.choose(this.items().find((node) => node.id === last.id) ?? this.chosen?.node);
    }
    this.view.message = last ? 'Undone.' : 'There is nothing to undo.';
  }
}
