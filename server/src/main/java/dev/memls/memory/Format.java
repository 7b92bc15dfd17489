package dev.memls.memory;

/** What a memory file is, which decides what is checked in it. */
public enum Format {
  /** {@code MEMORY.md} and {@code REPO_MAP.md}. */
  TAGGED,
  /** A store's plain bullets: system memory, rules and debug history. */
  LIST,
  CHECKPOINT,
  /** One note, with front matter. */
  PAGE,
  PROSE,
  /** A store's tasks, goals and gauntlets: checked only for safety. */
  WORK,
  /**
   * A skill, subagent, command or prompt. It is often generic, so its paths and names count only
   * where history proves that they were this project's.
   */
  SKILL,
  /** A store's archive and reports: checked only for secrets. */
  ARCHIVE,
  /** {@code .memls.json}, which is no memory but gets findings as memory does. */
  SETTINGS,
  /** {@code .memls.ledger}, which is the same in that. */
  LEDGER;

  /** Whether it is a file that memls keeps for itself. */
  public boolean isOwn() {
    return this == SETTINGS || this == LEDGER;
  }

  /** Whether its entries are searched, and their evidence followed. */
  public boolean isKnowledge() {
    return this != WORK && this != SKILL && this != ARCHIVE && !isOwn();
  }

  /** Whether what it says of the code is judged. */
  public boolean isJudged() {
    return isKnowledge() || this == SKILL;
  }

  /** Whether an agent is given its text, so that what is private or hidden in it matters. */
  public boolean reachesAgents() {
    return this != ARCHIVE && !isOwn();
  }
}
