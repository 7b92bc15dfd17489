// What the server's commands return, as far as the extension reads it. docs/interfaces.md has all of it.

export type Status = 'current' | 'unverified' | 'moved' | 'changed' | 'missing';

/** One project's state, sent after each check of it. */
export interface Overview {
  uri: string;
  files: number;
  map?: MapStatus['status'];
  problems: number;
}

export interface Entry {
  file: string;
  /** Absolute, for an entry of another scope than the project's. */
  path?: string;
  line: number;
  scope: string;
  tags: string[];
  under?: string;
  text: string;
  evidence?: Status;
}

export interface QueueItem {
  id: string;
  kind: 'error' | 'stale' | 'reopened' | 'warning' | 'info' | 'unverified';
  line: number;
  label: string;
}

export interface QueuedFile {
  file: string;
  coverage: Record<'passages' | 'stale' | 'reopened' | 'unverified' | 'verified' | 'instructions', number>;
  problems: QueueItem[];
  unverified: QueueItem[];
}

export interface Code {
  title: string;
  /** `URI#L12` */
  place?: string;
  isDiff: boolean;
  lines: string[];
  more: number;
}

export interface Answer {
  kind: 'fix' | 'true' | 'instruction' | 'remove';
  title: string;
  command: string;
  options: object;
  /** What else it would remove. */
  also?: string[];
}

export interface Detail {
  kind: QueueItem['kind'];
  file: string;
  line: number;
  endLine: number;
  reasons: string[];
  code: Code[];
  answers: Answer[];
  prompt: string;
}

export interface MapStatus {
  status: 'MISSING' | 'EMPTY' | 'CURRENT' | 'STALE';
  file: string;
  stored?: string | null;
  added?: string[];
  removed?: string[];
}

export interface Written {
  /** That of another scope, from which its files count. */
  folder?: string;
  files: string[];
  saved: boolean;
  diff?: string;
  notices?: string[];
}

export interface Stored extends Written {
  outcome: string;
  file: string;
  line: number;
  text: string;
  archive?: string;
  children?: string[];
  similar?: { text: string }[];
}

export interface Loaded {
  file: string;
  when: 'always' | 'path' | 'glob' | 'on-request' | 'manual';
  why: string;
  tokens: number;
  cutLine?: number;
}

export interface Agent {
  host: string;
  name: string;
  tokens: number;
  files: Loaded[];
  neverLoaded: { file: string; why: string }[];
}

export interface Results {
  loads: { hosts: Agent[] };
  query: {
    entries: Entry[];
    nearest?: Entry[];
    complete: boolean;
    wanted?: string[];
    suggestions?: Record<string, string>;
  };
  tags: { kinds: { tag: string; meaning: string }[]; relevance: string[]; fact: string; given: string[] };
  queue: { files: QueuedFile[] };
  prompt: { message: string };
  choose: object;
  evidence: Written;
  undo: Written;
  unify: Written & { conflicts: { file: string; line?: number }[][] };
  setup: Written & { hosts: string[]; left?: { file: string; why: string }[] };
  mapStatus: MapStatus;
  mapStamp: Written;
  init: Written & { created: string[] };
  checkpoint: Written & { file: string; goal: string; next: string[]; tokens: number; cut: string[] };
  handoff: { prompt: string };
  pin: Written & { pinned: number };
  add: Stored;
  update: Stored;
  remove: Stored;
  purge: Written & { removed: number };
  clean: Written & { report?: string };
  apply: Written;
  restore: Written & {
    archives?: { file: string; original: string; reason: string; time: string; facts: string[] }[];
  };
}

export function needsReview(status: Status | undefined): boolean {
  return status === 'changed' || status === 'missing';
}
