package dev.memls.memory;

import dev.memls.platform.Limits;
import dev.memls.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whole lines of a file that mean the same wherever they stand: a top-level bullet, a paragraph, a
 * code block. An edit leaves most blocks as they were, and what was learnt of a block is kept by
 * its identity. Its offsets count from its own start.
 */
public final class Block {
  private final Entry.Source source;
  private final boolean frontMatter;
  private final List<Entry> passages;
  private final List<Span> comments;
  private final Entry.@Nullable Shape shape;

  Block(Entry.Source source, boolean frontMatter, List<Entry> passages, List<Span> comments) {
    this.source = source;
    this.frontMatter = frontMatter;
    this.passages = List.copyOf(passages);
    this.comments = List.copyOf(comments);
    this.shape = passages.isEmpty() ? null : passages.get(0).shape();
  }

  public String source() {
    return source.text();
  }

  /** The source with its secrets masked, at the same offsets. */
  public String masked() {
    return source.masked().get();
  }

  public boolean isFrontMatter() {
    return frontMatter;
  }

  /** Such a block is not read. */
  public boolean isTooLong() {
    return source().length() > Limits.BLOCK_CHARS;
  }

  /** Each citation takes at least one character, so a shorter block cannot have too many. */
  boolean mayPassALimit() {
    return source().length() > Limits.CITATIONS_PER_ENTRY;
  }

  /** That of its first passage, if it has any. */
  Entry.@Nullable Shape shape() {
    return shape;
  }

  public List<Entry> passages() {
    return passages;
  }

  /** The HTML comments outside code, in order. */
  public List<Span> comments() {
    return comments;
  }
}
