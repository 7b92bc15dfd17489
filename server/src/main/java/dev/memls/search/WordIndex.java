package dev.memls.search;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.SmallFloat;

/**
 * BM25 over a fixed list of texts, with Lucene's words and scores. Starting Lucene's own index
 * would take longer than all the rest of a query.
 */
final class WordIndex {
  /**
   * On newer Java, Lucene warns of optimisations that memls has no use for. The field keeps the
   * setting alive.
   */
  private static final Logger LUCENE_LOG = Logger.getLogger("org.apache.lucene");

  static {
    LUCENE_LOG.setLevel(Level.SEVERE);
  }

  private static final String FIELD = "text";
  private static final int MOST_TERMS = 256;

  /**
   * Splits {@code parseConfig} and {@code HTTPServer} into words; the whole name is indexed too.
   */
  private static final Pattern CAMEL_CASE =
      Pattern.compile("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

  private static final Pattern JOINER = Pattern.compile("[_:]|\\.(?:(?<!\\d\\.)|(?!\\d))");
  private static final Pattern INNER_CAPITAL = Pattern.compile("[\\p{L}\\d]\\p{Lu}");
  private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\d]*+");

  /** Words that make a question. Facts seldom have them, so BM25 would weigh them heavily. */
  private static final Pattern ASKING =
      Pattern.compile(
          "(?i)(?<!\\S)(?:how|what|which|when|where|who|why|do|does|did|can|could|should|would|i|we|my|our|you)(?![^\\s?,])");

  private static final Analyzer ANALYZER =
      new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
          var source = new StandardTokenizer();
          TokenStream words =
              new CJKBigramFilter(
                  new CJKWidthFilter(source),
                  CJKBigramFilter.HAN
                      | CJKBigramFilter.HIRAGANA
                      | CJKBigramFilter.KATAKANA
                      | CJKBigramFilter.HANGUL,
                  true);
          words = new ASCIIFoldingFilter(new LowerCaseFilter(new EnglishPossessiveFilter(words)));
          return new TokenStreamComponents(
              source,
              new PorterStemFilter(new StopFilter(words, EnglishAnalyzer.ENGLISH_STOP_WORDS_SET)));
        }
      };

  /** How often a text has a word. */
  private record Use(int text, int count) {}

  private final Map<String, List<Use>> uses = new HashMap<>();

  /** The length of each text, in the form that Lucene's scorer takes. */
  private final byte[] norms;

  private int textsWithWords;
  private long allWords;

  WordIndex(List<String> texts) {
    norms = new byte[texts.size()];
    for (int i = 0; i < texts.size(); i++) {
      var words = new ArrayList<String>();
      norms[i] = SmallFloat.intToByte4(read(texts.get(i), words));
      var counts = new HashMap<String, Integer>();
      words.forEach(word -> counts.merge(word, 1, Integer::sum));
      for (Map.Entry<String, Integer> count : counts.entrySet()) {
        uses.computeIfAbsent(count.getKey(), word -> new ArrayList<>(1))
            .add(new Use(i, count.getValue()));
      }
      textsWithWords += words.isEmpty() ? 0 : 1;
      allWords += words.size();
    }
  }

  /** Adds the words of a text to a list. Returns its length, in which two at one place are one. */
  private static int read(String text, List<String> words) {
    int length = 0;
    try (TokenStream terms = ANALYZER.tokenStream(FIELD, split(text))) {
      CharTermAttribute term = terms.addAttribute(CharTermAttribute.class);
      PositionIncrementAttribute step = terms.addAttribute(PositionIncrementAttribute.class);
      terms.reset();
      while (terms.incrementToken()) {
        words.add(term.toString());
        length += step.getPositionIncrement() == 0 ? 0 : 1;
      }
      terms.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return length;
  }

  /**
   * The tokenizer keeps {@code a.b}, {@code a_b} and {@code a:b} whole, which in code are several
   * words.
   */
  private static String split(String text) {
    String spaced = JOINER.matcher(Normalizer.normalize(text, Normalizer.Form.NFC)).replaceAll(" ");
    return !INNER_CAPITAL.matcher(spaced).find()
        ? spaced
        : NAME.matcher(spaced)
            .replaceAll(
                name -> {
                  String parts = CAMEL_CASE.matcher(name.group()).replaceAll(" ");
                  return parts.equals(name.group()) ? parts : name.group() + " " + parts;
                });
  }

  /** What a query's words find, by each text's place in the list. */
  static final class Matches {
    /** BM25, which is 0 for a text with none of the words. */
    final float[] scores;

    final BitSet withEveryWord = new BitSet();

    /** How many words the query has, without those that only make it a sentence. */
    int words;

    private Matches(int size) {
      scores = new float[size];
    }
  }

  /** The query is plain text, with no syntax. */
  Matches matches(String query) {
    String subject = ASKING.matcher(query).replaceAll(" ");
    var words = new ArrayList<String>();
    read(NAME.matcher(subject).find() ? subject : query, words);
    var matches = new Matches(norms.length);
    matches.words = Math.min(words.size(), MOST_TERMS);
    int[] found = new int[norms.length];
    for (String word : words.subList(0, matches.words)) {
      List<Use> all = uses.getOrDefault(word, List.of());
      if (!all.isEmpty()) {
        Similarity.SimScorer scorer = scorer(word, all.size());
        for (Use use : all) {
          matches.scores[use.text] += scorer.score((float) use.count, norms[use.text]);
          matches.withEveryWord.set(use.text, ++found[use.text] == matches.words);
        }
      }
    }
    return matches;
  }

  /** BM25 asks only how many texts have the word, and how long texts are on average. */
  private Similarity.SimScorer scorer(String word, int texts) {
    return new BM25Similarity()
        .scorer(
            1,
            new CollectionStatistics(FIELD, norms.length, textsWithWords, allWords, allWords),
            new TermStatistics(new BytesRef(word), texts, texts));
  }
}
