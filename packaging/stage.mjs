// Builds the server, and lays it out in a folder as every package holds it.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const MODULES = 'java.base,java.desktop,java.management,java.security.jgss,java.sql,jdk.unsupported';

export const CHECKOUT = fileURLToPath(new URL('..', import.meta.url));

/** As npm and VS Code name it. */
export const PLATFORM = `${process.platform}-${process.arch}`;

/**
 * What the paths of each platform's native libraries hold: ONNX Runtime's, then tree-sitter's.
 * @type {Record<string, string[]>}
 */
export const PLATFORMS = {
  'linux-x64': ['linux-x64', 'x86_64-linux'],
  'linux-arm64': ['linux-aarch64', 'aarch64-linux'],
  'darwin-x64': ['osx-x64', 'x86_64-macos'],
  'darwin-arm64': ['osx-aarch64', 'aarch64-macos'],
  'win32-x64': ['win-x64', 'x86_64-windows'],
};

/**
 * @param {string} program
 * @param {string[]} args
 * @param {string} cwd
 */
export function run(program, args, cwd) {
  // On Windows these two are batch files, which only a shell can start.
  const shell = process.platform === 'win32' && ['mvn', 'npm'].includes(program);
  execFileSync(program, args, { cwd, stdio: ['ignore', 'inherit', 'inherit'], shell });
}

export function buildServer() {
  run('mvn', ['--batch-mode', '--quiet', '-Dquick', '-Dmaven.test.skip', 'package'], CHECKOUT);
}

/**
 * The server for any platform that has Java.
 * @param {string} folder
 */
export function stage(folder) {
  const server = join(CHECKOUT, 'server');
  cpSync(join(server, 'target/lib'), join(folder, 'lib'), {
    recursive: true,
    filter: (path) => /(lib|\.jar|\.options|\.sh)$/.test(path),
  });
  cpSync(join(server, 'src/main/dist/bin'), join(folder, 'bin'), { recursive: true });
  for (const notices of ['src/main/dist/notices', 'target/notices']) {
    cpSync(join(server, notices), join(folder, 'notices'), { recursive: true });
  }
}

/**
 * The server for this platform alone, with its own Java.
 * @param {string} folder an absolute path
 */
export function stageWithRuntime(folder) {
  stage(folder);
  inScratch((scratch) => {
    const flags = ['--strip-java-debug-attributes', '--no-header-files', '--no-man-pages'];
    run(jdkTool('jlink'), [...flags, '--add-modules', MODULES, '--output', 'runtime'], scratch);
    // No package holds links, and the runtime's licence notices are links to each other.
    cpSync(join(scratch, 'runtime'), join(folder, 'runtime'), { recursive: true, dereference: true });
  });
  execFileSync(join(folder, 'runtime/bin/java'), ['-Xshare:dump'], { stdio: 'ignore' });
  for (const jar of readdirSync(join(folder, 'lib')).filter((name) => /repacked|tree-sitter/.test(name))) {
    dropOtherPlatforms(join(folder, 'lib', jar));
  }
}

/** @param {string} jar */
function dropOtherPlatforms(jar) {
  const foreign = Object.entries(PLATFORMS).flatMap(([name, marks]) => (name === PLATFORM ? [] : marks));
  inScratch((scratch) => {
    run(jdkTool('jar'), ['--extract', '--file', jar], scratch);
    for (const path of readdirSync(scratch, { recursive: true, encoding: 'utf8' })) {
      if (foreign.some((mark) => path.includes(mark))) {
        rmSync(join(scratch, path), { recursive: true, force: true });
      }
    }
    run(jdkTool('jar'), ['--create', '--no-manifest', '--file', jar, '.'], scratch);
  });
}

/** @param {string} name */
export function jdkTool(name) {
  return process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', name) : name;
}

/** @param {(folder: string) => void} work */
export function inScratch(work) {
  const folder = mkdtempSync(join(tmpdir(), 'memls-package-'));
  try {
    work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
