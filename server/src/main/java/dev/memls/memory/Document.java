package dev.memls.memory;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import dev.memls.memo.Batch;
import dev.memls.memo.Lazy;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parsed Markdown text. It is the same whatever the file is for; {@link MemoryFile} adds that.
 */
public final class Document {
  public static final Document EMPTY =
      new Document(new Text(""), new int[] {0}, new Block[0], null, null);

  private final Text text;
  private final int[] cuts;
  private final Block[] blocks;
  private final Lazy<List<Entry>> passages = new Lazy<>(this::placePassages);
  private final Lazy<Sections> sections = new Lazy<>(this::findSections);
  private final Lazy<int[]> runStarts = new Lazy<>(this::findRunStarts);

  private final Lazy<Census> census;
  private final Lazy<BulletHashes> bulletHashes;

  /**
   * {@code census} and {@code bulletHashes} update those of the previous version. Null works them
   * out anew.
   */
  private Document(
      Text text,
      int[] cuts,
      Block[] blocks,
      @Nullable Supplier<Census> census,
      @Nullable Supplier<BulletHashes> bulletHashes) {
    this.text = text;
    this.cuts = cuts;
    this.blocks = blocks;
    this.census =
        new Lazy<>(requireNonNullElse(census, () -> Census.EMPTY.after(changeSince(EMPTY))));
    this.bulletHashes =
        new Lazy<>(
            requireNonNullElse(bulletHashes, () -> BulletHashes.EMPTY.after(changeSince(EMPTY))));
  }

  public static Document parse(String content) {
    return parse(new Text(content), null);
  }

  /**
   * Gives the same as a parse from nothing, but reuses the blocks of {@code earlier} that stand
   * unchanged.
   */
  public static Document parse(String content, @Nullable Document earlier) {
    return earlier != null && earlier.text.content().equals(content)
        ? earlier
        : parse(new Text(content), earlier);
  }

  /** The same for a text whose lines are known. */
  public static Document parse(Text text, @Nullable Document earlier) {
    Document base = requireNonNullElse(earlier, EMPTY);
    return base.text.content().equals(text.content()) ? base : base.edited(text);
  }

  /** Cuts again from a little above the change, until a cut below it falls where one was before. */
  private Document edited(Text now) {
    Span replaced = now.editSince(text).span();
    int growth = now.length() - text.length();
    int frontMatter = BlockSplitter.frontMatterLines(now);
    int settled =
        frontMatter == BlockSplitter.frontMatterLines(text)
            ? BlockSplitter.firstUnsettled(text, text.lineOf(replaced.start()))
            : 0;
    int first = Math.max(0, blockAt(text.lineStart(settled)));
    int[] fresh =
        BlockSplitter.cuts(
            now,
            cuts[first],
            cut -> cut - growth > replaced.end() && Arrays.binarySearch(cuts, cut - growth) >= 0);
    int count = fresh.length - 1;
    int resumed = Arrays.binarySearch(cuts, fresh[count] - growth);
    int kept = blocks.length - resumed;

    int[] allCuts = Arrays.copyOf(cuts, first + count + kept + 1);
    System.arraycopy(fresh, 0, allCuts, first, count);
    for (int i = 0; i <= kept; i++) {
      allCuts[first + count + i] = cuts[resumed + i] + growth;
    }
    List<Block> went = BlockChange.run(blocks, first, resumed);
    var change = new BlockChange(first, went, read(now, fresh, frontMatter > 0, went));
    Block[] allBlocks = Arrays.copyOf(blocks, first + count + kept);
    System.arraycopy(change.came().toArray(), 0, allBlocks, first, count);
    System.arraycopy(blocks, resumed, allBlocks, first + count, kept);
    return new Document(
        now,
        allCuts,
        allBlocks,
        following(census, known -> known.after(change)),
        following(bulletHashes, known -> known.after(change)));
  }

  /** The blocks between some cuts. One that says the same as an earlier one is that one. */
  private static List<Block> read(
      Text text, int[] cuts, boolean hasFrontMatter, List<Block> earlier) {
    var known = new HashMap<String, Block>();
    earlier.forEach(block -> known.put(block.source(), block));
    return Batch.map(
        IntStream.range(0, cuts.length - 1).boxed().toList(),
        i -> {
          String source = text.content().substring(cuts[i], cuts[i + 1]);
          boolean isFrontMatter = hasFrontMatter && cuts[i] == 0;
          Block same = known.get(source);
          return same != null && same.isFrontMatter() == isFrontMatter
              ? same
              : BlockReader.read(source, isFrontMatter);
        });
  }

  private static <T> @Nullable Supplier<T> following(Lazy<T> earlier, UnaryOperator<T> change) {
    return earlier.peek().<Supplier<T>>map(known -> () -> change.apply(known)).orElse(null);
  }

  public BlockChange changeSince(Document earlier) {
    return BlockChange.between(earlier.blocks, blocks);
  }

  Census census() {
    return census.get();
  }

  BulletHashes bulletHashes() {
    return bulletHashes.get();
  }

  /** The indexes of the blocks that are long enough to pass a limit. */
  public List<Integer> longBlocks() {
    var indexes = new ArrayList<Integer>();
    census().longBlocks().forEach((block, index) -> indexes.add(index));
    return indexes;
  }

  public List<Block> blocks() {
    return Collections.unmodifiableList(Arrays.asList(blocks));
  }

  public Text text() {
    return text;
  }

  public int blockCount() {
    return blocks.length;
  }

  public Block block(int index) {
    return blocks[index];
  }

  public int blockStart(int index) {
    return cuts[index];
  }

  /** The index of the block that holds an offset, or -1 in an empty text. */
  public int blockAt(int offset) {
    int found = Arrays.binarySearch(cuts, offset);
    return Math.min(found >= 0 ? found : -found - 2, blocks.length - 1);
  }

  /** The passages of one block, in offsets of the file. */
  public List<Entry> passagesOf(int index) {
    return blocks[index].passages().stream().map(entry -> entry.at(cuts[index])).toList();
  }

  /** Facts, headings and code blocks, in order. */
  public List<Entry> passages() {
    return passages.get();
  }

  private List<Entry> placePassages() {
    var all = new ArrayList<Entry>(blocks.length);
    for (int i = 0; i < blocks.length; i++) {
      for (Entry entry : blocks[i].passages()) {
        all.add(entry.at(cuts[i]));
      }
    }
    return Collections.unmodifiableList(all);
  }

  /** The passage on the line of an offset. */
  public Optional<Entry> passageAt(int offset) {
    if (blocks.length == 0) {
      return Optional.empty();
    }
    Span line = text.lineSpan(text.lineOf(offset));
    return passagesOf(blockAt(offset)).stream()
        .filter(entry -> entry.span().touches(line))
        .findFirst();
  }

  private Sections findSections() {
    var headings = new ArrayList<Entry>();
    census().headings().forEach((heading, block) -> headings.add(heading.at(cuts[block])));
    return new Sections(text.content(), List.copyOf(headings));
  }

  public Sections sections() {
    return sections.get();
  }

  /** What comes before the run of blocks of one shape, such as a list, that ends in this block. */
  private Optional<Entry> passageBeforeRun(int block, Entry.Shape shape) {
    int before = blocks[block].shape() == shape ? runStarts.get()[block] - 1 : block;
    return before < 0 ? Optional.empty() : passagesOf(before).stream().findFirst();
  }

  /** A block without passages, such as a comment, ends no run. */
  private int[] findRunStarts() {
    int[] starts = new int[blocks.length];
    int last = -1;
    for (int i = 0; i < blocks.length; i++) {
      if (blocks[i].shape() != null) {
        starts[i] =
            last >= 0 && blocks[last].shape() == blocks[i].shape() ? starts[last] : last + 1;
        last = i;
      }
    }
    return starts;
  }

  /** The HTML comments outside code, in order. */
  public List<Span> comments() {
    var all = new ArrayList<Span>();
    census().comments().forEach((comment, index) -> all.add(comment.shift(cuts[index])));
    return all;
  }

  /** The YAML between the rules of the front matter. */
  public Optional<Span> frontMatter() {
    int lines = BlockSplitter.frontMatterLines(text);
    return lines == 0
        ? Optional.empty()
        : Optional.of(new Span(text.lineStart(1), text.lineStart(lines - 1)));
  }

  /** The source of a span, with secrets masked. */
  public String masked(Span span) {
    var result = new StringBuilder();
    for (int i = Math.max(0, blockAt(span.start()));
        i < blocks.length && cuts[i] < span.end();
        i++) {
      result.append(
          blocks[i].masked(),
          Math.max(0, span.start() - cuts[i]),
          Math.min(span.end(), cuts[i + 1]) - cuts[i]);
    }
    return result.toString();
  }

  /**
   * The headings above an entry, the bullets that it is nested in, and the line that leads into its
   * list.
   */
  public List<Entry> contextOf(Entry entry) {
    if (entry.shape() == Entry.Shape.LINE) {
      Entry code = passageAt(entry.span().start()).orElseThrow();
      Stream<Entry> folders =
          code.parts().stream()
              .filter(
                  line -> line.whole().contains(entry.span()) && !line.span().equals(entry.span()));
      return Stream.concat(contextOf(code).stream(), folders).toList();
    }
    int block = blockAt(entry.span().start());
    var context = new ArrayList<>(sections().above(entry.span().start()));
    passagesOf(block).stream()
        .filter(other -> other.depth() < entry.depth() && other.whole().contains(entry.span()))
        .forEach(context::add);
    if (entry.shape() != Entry.Shape.PARAGRAPH || entry.depth() > 0) {
      passageBeforeRun(block, entry.shape()).filter(Document::isLeadIn).ifPresent(context::add);
    }
    return context;
  }

  /** Its {@linkplain #contextOf context} without the title, outermost first. */
  List<Entry> qualifiers(Entry entry) {
    return contextOf(entry).stream()
        .filter(above -> !sections().isTitle(above))
        .sorted(comparingInt(above -> above.span().start()))
        .toList();
  }

  /** Whether it introduces the list after it, as "Never do these:" does. */
  public static boolean isLeadIn(Entry entry) {
    return entry.shape() == Entry.Shape.PARAGRAPH && endsAsLeadIn(entry.text());
  }

  public static boolean endsAsLeadIn(String text) {
    return text.endsWith(":") || text.endsWith("：") || text.endsWith("**");
  }
}
