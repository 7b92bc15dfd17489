#!/usr/bin/env node
// The npm package's command. It starts the server in the package for this platform.
const { dirname, join } = require('node:path');
const { fail, start } = require('./npm-start.cjs');

const platformPackage = `memls-${process.platform}-${process.arch}`;

function findServer() {
  try {
    return dirname(require.resolve(`${platformPackage}/package.json`));
  } catch {
    return fail(
      `the package ${platformPackage} is not installed. Install memls again, with its optional dependencies. ` +
        "Where there is no such package, as on Alpine, use memls's archive with Java 17.",
    );
  }
}

const server = findServer();
start(server, () => join(server, 'runtime/bin/java.exe'));
