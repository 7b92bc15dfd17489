// Real VS Code for the tests: code-server with memls.vsix installed, in Chromium.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { chromium } from 'playwright-core';

export const PATIENCE_MS = Number(process.env.MEMLS_PATIENCE ?? 60_000);

export function onPath(program) {
  const found = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  if (!found) {
    throw new Error(`${program} is not on the PATH`);
  }
  return found;
}

/** The Markdown grammar that VS Code itself uses. */
export function markdownGrammar() {
  const name = '*/markdown-basics/syntaxes/markdown.tmLanguage.json';
  return execFileSync(
    'find',
    [dirname(dirname(realpathSync(onPath('code-server')))), '-path', name, '-print', '-quit'],
    { encoding: 'utf8' },
  ).trim();
}

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.tips.enabled': false,
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  // These two would come to cover what a test is about to click.
  'editor.stickyScroll.enabled': false,
  'editor.scrollBeyondLastLine': false,
  'files.autoSave': 'off',
  'git.enabled': false,
  'typescript.validate.enable': false,
};

export class Editor {
  scratch = mkdtempSync(join(tmpdir(), 'memls-vscode-'));

  async start(settings = {}) {
    const program = onPath('code-server');
    const home = (name) => join(this.scratch, name);
    // code-server needs its own Node.js: under an older one, extensions silently never start.
    const env = {
      ...process.env,
      PATH: dirname(program) + delimiter + process.env.PATH,
      EXTENSIONS_GALLERY: '{}',
      XDG_CONFIG_HOME: home('config'),
      XDG_DATA_HOME: home('data'),
      XDG_CACHE_HOME: home('cache'),
    };
    const folders = ['--user-data-dir', home('user'), '--extensions-dir', home('extensions')];
    mkdirSync(home('user/User'), { recursive: true });
    writeFileSync(home('user/User/settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
    mkdirSync(home('user/Machine'));
    writeFileSync(home('user/Machine/settings.json'), JSON.stringify(settings));
    execFileSync(program, [...folders, '--install-extension', process.env.MEMLS_VSIX ?? 'memls.vsix'], {
      env,
    });
    const quiet = [
      '--disable-telemetry',
      '--disable-update-check',
      '--disable-proxy',
      '--disable-workspace-trust',
    ];
    this.server = spawn(program, [...folders, '--bind-addr', '127.0.0.1:0', '--auth', 'none', ...quiet], {
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    let output = '';
    while (!this.host) {
      output += await once(this.server.stdout, 'data');
      this.host = /http:\/\/(127\.0\.0\.1:\d+)/.exec(output)?.[1];
    }
    this.browser = await chromium.launch({
      executablePath: onPath('chromium'),
      args: ['--disable-gpu', '--disable-quic'],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 720 } });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.route(
      (url) => url.host !== this.host,
      (route) => route.abort(),
    );
  }

  /** A new git repository, with a copy of `source` or empty. */
  project(name, source) {
    const root = join(this.scratch, name);
    source ? cpSync(source, root, { recursive: true }) : mkdirSync(root);
    execFileSync('git', ['init', '-q'], { cwd: root });
    return root;
  }

  async open(root, file) {
    const payload = file
      ? `&payload=${encodeURIComponent(JSON.stringify([['openFile', `vscode-remote://${this.host}${join(root, file)}`]]))}`
      : '';
    await this.page.goto(`http://${this.host}/?folder=${root}${payload}`);
    await this.page
      .locator(file ? '.view-line' : '.explorer-folders-view')
      .first()
      .waitFor();
  }

  async openFolders(...roots) {
    const file = join(this.scratch, 'all.code-workspace');
    writeFileSync(file, JSON.stringify({ folders: roots.map((path) => ({ path })) }));
    await this.page.goto(`http://${this.host}/?workspace=${file}`);
    await this.page.locator('.explorer-folders-view').first().waitFor();
  }

  /** The content of the Passage view, which VS Code puts in a frame within a frame. */
  get passage() {
    return this.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  /** A palette, menu or hover shows only what was there when it opened, so it is opened again until it has `text`. */
  async openUntil(open, selector, text) {
    for (let tries = 1; ; tries++) {
      await open();
      try {
        return await this.see(selector, text, 6000);
      } catch (fault) {
        if (tries === 10) {
          throw fault;
        }
        await this.page.keyboard.press('Escape');
      }
    }
  }

  /** Chooses an item of the quick input. */
  async quick(key, typed, item) {
    const open = async () => {
      await this.page.keyboard.press(key);
      await this.page.keyboard.type(typed);
    };
    await this.openUntil(open, '.quick-input-list .monaco-list-row.focused', item);
    await this.page.keyboard.press('Enter');
  }

  command(title) {
    return this.quick('F1', title, title);
  }

  async openFile(path) {
    const name = basename(path);
    await this.quick('Control+P', path, name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
  }

  async goTo(file, line = 1, column = 1) {
    const name = basename(file);
    const folder = await this.see('.explorer-folders-view .monaco-list-row', dirname(file));
    if ((await folder.getAttribute('aria-expanded')) === 'false') {
      await folder.click();
    }
    await (await this.see('.explorer-folders-view .monaco-list-row', name)).dblclick();
    await this.see('.tab.active', name);
    await this.quick('Control+G', `${line}:${column}`, `${line}`);
    await this.see('.statusbar', `Ln ${line}, Col ${column}`);
  }

  /** Waits for visible text. The editor draws spaces as non-breaking ones. */
  async see(selector, text, timeout) {
    const pattern = new RegExp(text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replaceAll(' ', '\\s'));
    const found = this.page.locator(`${selector}:visible`, { hasText: pattern }).first();
    await found.waitFor({ timeout });
    return found;
  }

  async click(selector, text) {
    await (await this.see(selector, text)).click();
  }

  async hover(text, shown) {
    const open = async () => {
      const box = await (await this.see('.view-line span span', text)).boundingBox();
      await this.page.mouse.move(box.x, 600);
      await this.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 5 });
    };
    await this.openUntil(open, '.monaco-hover', shown);
  }

  /** A hover stays while the mouse is near it, whatever key is pressed. */
  async leaveHover() {
    await this.page.mouse.move(640, 690, { steps: 5 });
    await this.page.locator('.monaco-hover:visible').waitFor({ state: 'detached' });
  }

  screenshot(name) {
    return this.page.screenshot({ path: `screenshots/${name}.png` });
  }

  async stop() {
    await this.browser?.close();
    if (this.server) {
      process.kill(-this.server.pid, 'SIGKILL');
      await once(this.server, 'exit');
    }
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
