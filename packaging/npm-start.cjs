// What the two npm commands share: starting a server, and failing without blocking anything.
const { spawn, spawnSync } = require('node:child_process');
const { constants } = require('node:os');
const { join } = require('node:path');

const args = process.argv.slice(2);

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`memls: ${message}`);
  // As in cannot-start.sh: no tool call and no commit is blocked, and a merge is left to git.
  const [command, first = '-', ours = '', theirs = ''] = args;
  if (command === 'merge' && !first.startsWith('-')) {
    const labels = ['-L', 'ours', '-L', 'base', '-L', 'theirs'];
    process.exit(spawnSync('git', ['merge-file', ...labels, ours, first, theirs]).status ?? 2);
  }
  process.exit(command === 'hook' || (first === '--staged' && process.env.GIT_INDEX_FILE) ? 0 : 2);
}

/**
 * @param {string} server the folder that holds bin/ and lib/
 * @param {() => string} windowsJava the path of java.exe
 */
function start(server, windowsJava) {
  const lib = join(server, 'lib');
  // Through memls.cmd, the Windows shell would read the % and & in a fact as its own.
  const child =
    process.platform === 'win32'
      ? spawn(
          windowsJava(),
          [
            `@${join(lib, 'jvm.options')}`,
            ...(process.env.MEMLS_JAVA_OPTS?.match(/\S+/g) ?? []),
            ...['-cp', join(lib, 'memls.jar'), 'dev.memls.cli.Main', ...args],
          ],
          { stdio: 'inherit', env: { ...process.env, MEMLS_LAUNCHER: join(server, 'bin/memls') } },
        )
      : spawn('/bin/sh', [join(server, 'bin/memls'), ...args], { stdio: 'inherit' });

  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => child.kill(signal));
  }
  child.on('error', (error) => fail(`cannot start: ${error.message}`));
  child.on('exit', (status, signal) =>
    process.exit(status ?? 128 + (signal ? constants.signals[signal] : 0)),
  );
}

module.exports = { fail, start };
