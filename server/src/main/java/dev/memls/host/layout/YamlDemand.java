package dev.memls.host.layout;

/** What an agent asks of front matter, short of which it drops the file. */
public enum YamlDemand {
  NONE,
  /** A value on one line may be anything, as {@code description: Use for: tests} is. */
  LENIENT,
  STRICT
}
