#!/usr/bin/env node
// The command of an install from a git URL. It builds the sources once, into the user's cache, since
// the install may be read-only and does not outlive the next "npm ci".
const { spawn, spawnSync } = require('node:child_process');
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const { homedir } = require('node:os');
const { delimiter, isAbsolute, join } = require('node:path');
const { fail, start } = require('./npm-start.cjs');

const PACKAGE = join(__dirname, '..');
const SOURCES = ['.mvn', 'pom.xml', 'server/pom.xml', 'server/src/main'];
const OLDEST_JAVA = 17;
const DAY_MS = 24 * 3600 * 1000;
const isWindows = process.platform === 'win32';

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesIn(path) {
  return fs.statSync(join(PACKAGE, path)).isDirectory()
    ? fs.readdirSync(join(PACKAGE, path)).flatMap((name) => filesIn(`${path}/${name}`))
    : [path];
}

function nameOfBuild() {
  const hash = createHash('sha256');
  for (const path of SOURCES.flatMap(filesIn).sort()) {
    hash.update(`${path}\0`).update(fs.readFileSync(join(PACKAGE, path)));
  }
  return hash.digest('hex').slice(0, 16);
}

/**
 * The working folder is the user's project, and is not searched.
 * @param {string} name
 * @param {string[]} first folders that come before the PATH
 */
function find(name, first = []) {
  return [...first, ...(process.env.PATH ?? '').split(delimiter)]
    .filter(isAbsolute)
    .map((folder) => join(folder, name))
    .find(fs.existsSync);
}

/** @param {string} name */
function jdkTool(name) {
  return find(isWindows ? `${name}.exe` : name, [join(process.env.JAVA_HOME || '.', 'bin')]);
}

/** Returns Maven's path, or fails with all that is missing. */
function requireTools() {
  const javac = jdkTool('javac');
  const said = javac && spawnSync(javac, ['-version'], { encoding: 'utf8' });
  const version = said && /javac (\d[\d.]*)/.exec(`${said.stdout}${said.stderr}`)?.[1];
  const maven = find(isWindows ? 'mvn.cmd' : 'mvn');
  const missing = [
    !version && 'There is no JDK in JAVA_HOME or on the PATH.',
    version && Number.parseInt(version, 10) < OLDEST_JAVA && `The JDK here is ${version}.`,
    !maven && 'There is no mvn on the PATH.',
  ].filter(Boolean);
  const needs = `Maven and a JDK, version ${OLDEST_JAVA} or newer`;
  return maven && missing.length === 0
    ? maven
    : fail(`its first run builds it, which needs ${needs}. ${missing.join(' ')}`);
}

/**
 * The build appears whole, by a rename, so two at once need no lock.
 * @param {string} builds
 * @param {string} server
 */
function build(builds, server) {
  const maven = requireTools();
  console.error('memls: building; this happens once for each version, and takes a minute or two.');
  fs.mkdirSync(builds, { recursive: true });
  for (const name of fs.readdirSync(builds)) {
    const used = fs.statSync(join(builds, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    const isUnfinished = name.includes('-');
    if (Date.now() - used > (isUnfinished ? 1 : 30) * DAY_MS) {
      fs.rmSync(join(builds, name), { recursive: true, force: true });
    }
  }
  const scratch = fs.mkdtempSync(`${server}-`);
  try {
    for (const path of SOURCES) {
      fs.cpSync(join(PACKAGE, path), join(scratch, path), { recursive: true });
    }
    const flags = ['--batch-mode', '--quiet', '-Dquick', '-Dmaven.test.skip', 'package'];
    const { status } = spawnSync(
      isWindows ? [`"${maven}"`, ...flags].join(' ') : maven,
      isWindows ? [] : flags,
      {
        cwd: scratch,
        shell: isWindows,
        stdio: ['ignore', 2, 2],
      },
    );
    if (status !== 0) {
      throw new Error('Maven failed, for the reason above');
    }
    const built = join(scratch, 'server/src/main/dist');
    fs.cpSync(join(scratch, 'server/target/lib'), join(built, 'lib'), { recursive: true });
    fs.renameSync(built, server);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

const cache = [process.env.XDG_CACHE_HOME, isWindows ? process.env.LOCALAPPDATA : ''].find(
  (folder) => folder && isAbsolute(folder),
);
const builds = join(cache ?? join(homedir(), '.cache'), 'memls/builds');
const server = join(builds, nameOfBuild());

/** What "setup" links goes through this, so that hooks follow an update. */
function linkAsCurrent() {
  const current = join(builds, 'current');
  try {
    fs.utimesSync(server, new Date(), new Date());
    fs.symlinkSync(server, `${current}-${process.pid}`);
    fs.renameSync(`${current}-${process.pid}`, current);
    Object.assign(process.env, {
      MEMLS_LIB: join(server, 'lib'),
      MEMLS_LAUNCHER: join(current, 'bin/memls'),
    });
  } catch {
    // The cache is read-only, or Windows allows no link. The build's own path serves.
  }
}

function run() {
  linkAsCurrent();
  start(
    server,
    () => jdkTool('java') ?? fail(`Java ${OLDEST_JAVA} or newer is needed. Install it, or set JAVA_HOME.`),
  );
}

const command = process.argv[2];
if (fs.existsSync(server)) {
  run();
} else if (command === 'hook') {
  fail('it is not built yet. Run "memls --version" once.');
} else if (command === 'mcp' || command === 'lsp') {
  // The client may give up before the build ends, which then goes on for its next start.
  spawn(process.execPath, [__filename, '--version'], { detached: true, stdio: ['ignore', 'ignore', 2] }).on(
    'exit',
    (status) => (status === 0 ? run() : process.exit(2)),
  );
} else {
  try {
    build(builds, server);
  } catch (fault) {
    if (!fs.existsSync(server)) {
      fail(`cannot build in ${builds}: ${fault instanceof Error ? fault.message : fault}.`);
    }
  }
  run();
}
