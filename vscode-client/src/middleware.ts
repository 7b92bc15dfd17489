import { commands, Location, Position, Uri, window, workspace } from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import { complain } from './messages';
import { Project } from './project';
import type { ReviewView } from './review';
import { save, unsavedFiles } from './saving';
import type { Server } from './server';

interface Arguments {
  uri?: string;
  entry?: string;
  id?: string;
}

/** A place as the server writes it: `URI#L12`. */
function location(place: string): Location {
  const uri = Uri.parse(place);
  return new Location(uri.with({ fragment: '' }), new Position(Number(uri.fragment.slice(1)) - 1, 0));
}

/** Gives lenses and actions what only VS Code has: the Review view, a peek view, and saving. */
export function middleware(server: () => Server, review: () => ReviewView): Middleware {
  return {
    // The gutter shows them.
    provideInlayHints: () => [],

    async executeCommand(command, args, next) {
      const given: Arguments = args[0] ?? {};
      const editor = window.activeTextEditor;
      if (command === 'memls.show') {
        return args.length > 1 && editor
          ? commands.executeCommand(
              'editor.action.showReferences',
              editor.document.uri,
              editor.selection.active,
              args.map(location),
            )
          : next(command, args);
      }
      const project = await Project.holding(
        server(),
        given.uri ? Uri.parse(given.uri) : editor?.document.uri,
      );
      if (command === 'memls.review' || (command === 'memls.queue' && !given.id)) {
        return review().open(project, given.entry);
      }
      return project ? project.settled(() => next(command, args), true) : next(command, args);
    },

    workspace: {
      async willRenameFiles(event, next) {
        const theirs = unsavedFiles();
        const edit = await next(event);
        // The edits are made just before the rename, and a file may be among those that it moves.
        const renamed = workspace.onDidRenameFiles(({ files }) => {
          renamed.dispose();
          const edited = (edit?.entries() ?? []).map(([uri]) => uri);
          const moved = edited.map(
            (uri) => files.find(({ oldUri }) => oldUri.path === uri.path)?.newUri ?? uri,
          );
          save(moved, theirs).catch(complain);
        });
        return edit;
      },
    },
  };
}
