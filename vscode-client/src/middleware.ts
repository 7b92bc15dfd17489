import { commands, Location, Position, Uri, window } from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import { Project } from './project';
import type { Written } from './protocol';
import { reviewDrift } from './review';
import type { Server } from './server';

interface Arguments {
  uri?: string;
  entry?: string;
  dryRun?: boolean;
}

/** A place as the server writes it: `URI#L12`. */
function location(place: string): Location {
  const uri = Uri.parse(place);
  return new Location(uri.with({ fragment: '' }), new Position(Number(uri.fragment.slice(1)) - 1, 0));
}

/** Gives lenses and actions what only VS Code has: a diff editor, a peek view, and saving. */
export function middleware(server: () => Server): Middleware {
  return {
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
      const project = await Project.of(server(), given.uri ? Uri.parse(given.uri) : undefined);
      if (command === 'memls.review' && project) {
        return reviewDrift(project, given.entry);
      }
      const result: Partial<Written> | null = await next(command, args);
      if (result?.files && result.saved === false && !given.dryRun) {
        await project?.settle({ ...result, files: result.files, saved: false });
      }
      return result;
    },
  };
}
