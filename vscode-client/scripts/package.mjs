// Builds memls.vsix. With --runtime, a build for this platform alone that carries its own Java.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';

const MODULES = 'java.base,java.desktop,java.management,java.security.jgss,java.sql,jdk.unsupported';
const windows = process.platform === 'win32';
const target = process.argv.includes('--runtime') ? `${process.platform}-${process.arch}` : undefined;

rmSync('dist', { recursive: true, force: true });
execFileSync('mvn', ['--batch-mode', '--quiet', '-Dquick', '-Dmaven.test.skip', 'package'], {
  cwd: '..',
  stdio: 'inherit',
  shell: windows,
});
cpSync('../server/target/lib', 'dist/server/lib', {
  recursive: true,
  filter: (path) => /(lib|\.jar|\.options)$/.test(path),
});
cpSync('../server/src/main/dist/bin', 'dist/server/bin', { recursive: true });
cpSync('../grammars/memory.tmLanguage.json', 'dist/memory.tmLanguage.json');
cpSync('../docs/memls.schema.json', 'dist/memls.schema.json');

if (target) {
  const jlink = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', 'jlink') : 'jlink';
  const flags = [
    '--strip-java-debug-attributes',
    '--no-header-files',
    '--no-man-pages',
    '--add-modules',
    MODULES,
  ];
  execFileSync(jlink, [...flags, '--output', 'dist/linked'], { stdio: 'inherit' });
  // A VSIX holds no links, and the runtime's licence notices are links to each other.
  cpSync('dist/linked', 'dist/server/runtime', { recursive: true, dereference: true });
  rmSync('dist/linked', { recursive: true });
  execFileSync('dist/server/runtime/bin/java', ['-Xshare:dump'], { stdio: 'ignore' });
}

await build({
  entryPoints: ['src/extension.ts'],
  outfile: 'dist/extension.js',
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
});
await createVSIX({
  packagePath: target ? `memls-${target}.vsix` : 'memls.vsix',
  target,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
  rewriteRelativeLinks: false,
});
