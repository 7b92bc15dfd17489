package dev.memls.history;

import static java.util.stream.Collectors.toSet;

import dev.memls.git.Repo;
import dev.memls.host.Hosts;
import dev.memls.memo.Cache;
import dev.memls.memo.RecentCache;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.PassageTree;
import dev.memls.memory.PassageTree.Node;
import dev.memls.platform.Limits;
import dev.memls.project.Snapshot;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One version of an agent's file, as it is compared with another agent's. */
public final class CopyText {
  static final CopyText NONE = new CopyText(Document.parse(""));

  /** A copy for another agent often differs only in these. */
  private static final Pattern AGENT =
      Pattern.compile(
          "(?i)(?:"
              + String.join("|", Hosts.ids())
              + "|agents(?=\\.md))(?: code| cli|\\.ai/code)?");

  private static final int FEWEST_SHARED = 3;

  private static final int MOST_STATEMENTS_KEPT = 50_000;

  private record OfFiles(Cache<MemoryFile, CopyText> texts) {}

  private record OfBlobs(RecentCache<String, CopyText> texts) {}

  private final PassageTree tree;
  private final List<String> statements;
  private final Set<String> keys = new HashSet<>();
  private final Set<String> forAnyAgent;

  CopyText(Document document) {
    this.tree = new PassageTree(document);
    this.statements = tree.all().filter(Node::isStatement).map(Node::key).toList();
    this.forAnyAgent = statements.stream().map(CopyText::forAnyAgent).collect(toSet());
    tree.all().forEach(node -> Collections.addAll(keys, node.key(), node.placedKey()));
  }

  public static CopyText of(Snapshot snapshot, MemoryFile file) {
    return snapshot
        .derived()
        .get(OfFiles.class, () -> new OfFiles(new Cache<>()))
        .texts
        .get(file, () -> new CopyText(file.document()));
  }

  /** A committed version of a file, which outlasts the snapshot. */
  static CopyText of(Repo repo, String blob, MemoryFile file) {
    return repo.derived()
        .get(
            OfBlobs.class,
            () ->
                new OfBlobs(
                    new RecentCache<>(MOST_STATEMENTS_KEPT, text -> text.statements.size() + 1)))
        .texts
        .get(
            blob,
            () ->
                new CopyText(
                    Document.parse(
                        repo.text(blob, Limits.MEMORY_FILE_BYTES).orElse(""), file.document())));
  }

  private static String forAnyAgent(String key) {
    return AGENT.matcher(key).replaceAll("agent");
  }

  /**
   * Whether a passage, or what it stands under, has the name of a file's agent as a word of its
   * prose.
   */
  static Predicate<Node> namingTheAgentOf(MemoryFile file) {
    String agent = Hosts.ownerOf(file.path()).map(host -> host.id().split("-", 2)[0]).orElse("");
    Pattern name =
        Pattern.compile(
            "(?i)(?<![\\w-])(?:" + agent + "|" + Pattern.quote(file.name()) + ")(?![\\w-])");
    return node ->
        !agent.isEmpty()
            && Stream.concat(node.ancestors().stream(), Stream.of(node))
                .anyMatch(one -> !one.is(Entry.Shape.CODE) && name.matcher(one.key()).find());
  }

  public PassageTree tree() {
    return tree;
  }

  /** Their keys, in order. */
  public List<String> statements() {
    return statements;
  }

  /** It takes both a key and a placed key. */
  public boolean has(String key) {
    return keys.contains(key);
  }

  /** Whether it has a statement, be it with another agent's name. */
  public boolean says(String key) {
    return forAnyAgent.contains(key) || forAnyAgent.contains(forAnyAgent(key));
  }

  private long shared(CopyText other) {
    return forAnyAgent.stream().filter(other.forAnyAgent::contains).count();
  }

  /** Whether the two are equal, or half of the shorter is in the longer. */
  public boolean overlaps(CopyText other) {
    long shared = shared(other);
    return shared > 0
        && (forAnyAgent.equals(other.forAnyAgent)
            || (shared >= FEWEST_SHARED
                && 2 * shared >= Math.min(forAnyAgent.size(), other.forAnyAgent.size())));
  }

  /** Whether four fifths of the shorter are in the longer, and are half of that. */
  public boolean isOneTextWith(CopyText other) {
    long shared = shared(other);
    return shared >= FEWEST_SHARED
        && 5 * shared >= 4L * Math.min(forAnyAgent.size(), other.forAnyAgent.size())
        && 2 * shared >= Math.max(forAnyAgent.size(), other.forAnyAgent.size());
  }
}
