// Writes everything that a release holds for this platform to dist/: npm packages, archives and VSIXs.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  buildServer,
  CHECKOUT,
  inScratch,
  PLATFORM,
  PLATFORMS,
  run,
  stage,
  stageWithRuntime,
} from './stage.mjs';

const dist = join(CHECKOUT, 'dist');
const extension = join(CHECKOUT, 'vscode-client');
const { version, description } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));

/**
 * @param {string} folder
 * @param {object} manifest
 */
function pack(folder, manifest) {
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ version, ...manifest }, null, 2));
  run('npm', ['pack', '--silent'], folder);
  collect(folder, '.tgz');
}

/**
 * @param {string} scratch
 * @param {string} name
 */
function archive(scratch, name) {
  run('tar', ['-czf', `${name}.tar.gz`, name], scratch);
  collect(scratch, `${name}.tar.gz`);
}

/**
 * @param {string} folder
 * @param {string} ending
 */
function collect(folder, ending) {
  for (const name of readdirSync(folder).filter((file) => file.endsWith(ending))) {
    cpSync(join(folder, name), join(dist, name));
  }
}

/** @param {string} server the folder of a staged server */
function vsix(server) {
  run('node', ['scripts/package.mjs', '--server', server], extension);
}

if (!PLATFORMS[PLATFORM]) {
  throw new Error(`There is no package for ${PLATFORM}, only for ${Object.keys(PLATFORMS).join(', ')}.`);
}
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
buildServer();
run('npm', ['ci', '--silent'], extension);

inScratch((scratch) => {
  const plain = join(scratch, `memls-${version}`);
  stage(plain);
  archive(scratch, `memls-${version}`);
  vsix(plain);
  collect(extension, 'memls.vsix');

  const whole = `${plain}-${PLATFORM}`;
  stageWithRuntime(whole);
  archive(scratch, `memls-${version}-${PLATFORM}`);
  vsix(whole);
  collect(extension, `memls-${PLATFORM}.vsix`);
  pack(whole, {
    name: `memls-${PLATFORM}`,
    description: `memls and a Java runtime for ${PLATFORM}. Install the package memls instead.`,
    os: [process.platform],
    cpu: [process.arch],
    libc: process.platform === 'linux' ? ['glibc'] : undefined,
    preferUnplugged: true,
  });

  const entry = join(scratch, 'entry');
  cpSync(join(CHECKOUT, 'packaging/npm-bin.cjs'), join(entry, 'memls.cjs'));
  cpSync(join(CHECKOUT, 'packaging/npm-start.cjs'), join(entry, 'npm-start.cjs'));
  cpSync(join(CHECKOUT, 'README.md'), join(entry, 'README.md'));
  pack(entry, {
    name: 'memls',
    description,
    bin: { memls: 'memls.cjs' },
    engines: { node: '>=18' },
    optionalDependencies: Object.fromEntries(
      Object.keys(PLATFORMS).map((name) => [`memls-${name}`, version]),
    ),
  });
});
