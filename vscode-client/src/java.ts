import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import { workspace } from 'vscode';
import type { Executable } from 'vscode-languageclient/node';

const OLDEST_JAVA = 17;
const windows = process.platform === 'win32';
const JAVA = windows ? 'java.exe' : 'java';

/** How to start the server in `folder`, or undefined if there is no usable Java. */
export async function serverCommand(folder: string): Promise<Executable | undefined> {
  // Both settings have machine scope, so no workspace can name a program or a flag.
  const settings = workspace.getConfiguration('memls.java');
  const bundled = join(folder, 'runtime', 'bin', JAVA);
  const java = existsSync(bundled) ? bundled : await installedJava(settings.get('home', ''));
  if (!java) {
    return undefined;
  }
  const flags = settings.get<string[]>('options', []);
  if (windows) {
    const lib = join(folder, 'lib');
    return {
      command: java,
      args: [
        `@${join(lib, 'jvm.options')}`,
        ...flags,
        '-cp',
        join(lib, 'memls.jar'),
        'dev.memls.cli.Main',
        'lsp',
      ],
      options: { cwd: folder },
    };
  }
  const env = { ...process.env, JAVA_HOME: dirname(dirname(java)), MEMLS_JAVA_OPTS: flags.join(' ') };
  return { command: '/bin/sh', args: [join(folder, 'bin', 'memls'), 'lsp'], options: { cwd: folder, env } };
}

async function installedJava(chosenHome: string): Promise<string | undefined> {
  const folders = chosenHome
    ? [join(chosenHome, 'bin')]
    : [join(process.env.JAVA_HOME ?? '', 'bin'), ...(process.env.PATH ?? '').split(delimiter)];
  for (const java of folders.filter((folder) => isAbsolute(folder)).map((folder) => join(folder, JAVA))) {
    if (existsSync(java) && (await majorVersion(java)) >= OLDEST_JAVA) {
      return java;
    }
  }
  return undefined;
}

async function majorVersion(java: string): Promise<number> {
  try {
    const { stderr } = await promisify(execFile)(java, ['-version'], { timeout: 20_000 });
    return Number(/version "(\d+)/.exec(stderr)?.[1] ?? 0);
  } catch {
    return 0;
  }
}
