import { window } from 'vscode';

/** Notifications make links of `[text](target)`, and pickers icons of `$(name)`. Text from files must stay text. */
export function inert(text: string): string {
  return text.replaceAll('](', '] (').replaceAll('$(', '$ (');
}

/** A fact for a place that shows no Markdown: without backticks and pins. */
export function plain(fact: string): string {
  return fact.replace(/@[0-9a-f]{8}\b|`/g, '');
}

export function say(message: string): void {
  void window.showInformationMessage(inert(message));
}

export function warn(message: string): void {
  void window.showWarningMessage(inert(message));
}

export function messageOf(fault: unknown): string {
  return inert(fault instanceof Error ? fault.message : String(fault));
}

export function complain(fault: unknown): void {
  void window.showErrorMessage(messageOf(fault));
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number} ${number === 1 ? one : many}`;
}
