package dev.memls.memory;

/** The tool whose conventions a memory file follows. */
public enum Owner {
  /** The project's store, or a tagged file elsewhere. */
  STORE,
  /** {@code AGENTS.md}, loaded as a chain from the root down. */
  AGENTS,
  /** {@code CLAUDE.md} and its rules, which can import other files. */
  CLAUDE,
  /** Claude Code's own notes: an index named {@code MEMORY.md}, and topic files. */
  CLAUDE_MEMORY,
  /** Cline's and Roo's {@code memory-bank/}. */
  MEMORY_BANK,
  SERENA,
  /** LWC generates its pages from a database, so memls never writes to them. */
  LWC,
  /** Fusion's and CAO's wiki folders. */
  FUSION,
  OTHER
}
