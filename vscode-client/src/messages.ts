import { window } from 'vscode';

/** Notifications make links of `[text](target)`, and pickers icons of `$(name)`. Text from files must stay text. */
export function inert(text: string): string {
  return text.replaceAll('](', '] (').replaceAll('$(', '$ (');
}

/** A fact for a place that shows no Markdown: without backticks and pins. */
export function plain(fact: string): string {
  return fact.replace(/@[0-9a-f]{8}\b|`/g, '');
}

const PALETTE: Record<string, string> = {
  'check --fix': 'Fix All',
  audit: 'Memory: Review Drift',
  review: 'Memory: Review Drift',
  checkpoint: 'Memory: Save Checkpoint',
  clean: 'Memory: Clean',
  init: 'Memory: Initialize',
  'map stamp': 'Memory: Stamp Repository Map',
  pin: 'Memory: Pin Citations',
  query: 'Memory: Query',
  restore: 'Memory: Restore from Archive',
  setup: 'Memory: Set Up Agents',
  unify: 'Memory: Unify Copies',
};

/** The server words its advice for a terminal. This names the palette's command, or leaves the sentence out. */
export function inPalette(message: string): string {
  const worded = message.replace(/["`]memls ([^"`]+)["`]/g, (whole, words: string) => {
    const title = Object.entries(PALETTE).find(([start]) => `${words} `.startsWith(`${start} `))?.[1];
    return title ? `“${title}”` : whole;
  });
  const [first, ...advice] = worded.split(/(?<=\.) (?=[A-Z"])/);
  const isForTerminal =
    /["`]memls [a-z]|"(?:update|confirm|remove|restore|add) --|\b(?:with|[Aa]dd|[Gg]ive|or) --[a-z]/;
  return [first, ...advice.filter((sentence) => !isForTerminal.test(sentence))].join(' ');
}

export function say(message: string): void {
  void window.showInformationMessage(inert(inPalette(message)));
}

export function warn(message: string): void {
  void window.showWarningMessage(inert(inPalette(message)));
}

export function messageOf(fault: unknown): string {
  return inert(inPalette(fault instanceof Error ? fault.message : String(fault)));
}

export function complain(fault: unknown): void {
  void window.showErrorMessage(messageOf(fault));
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number} ${number === 1 ? one : many}`;
}
