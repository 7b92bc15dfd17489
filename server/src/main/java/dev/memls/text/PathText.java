package dev.memls.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Paths as text, with {@code /} on every platform. The root folder is the empty path. */
public final class PathText {
  /** The order of UTF-8 bytes, which git and {@code LC_ALL=C sort} use. */
  public static final Comparator<String> BYTE_ORDER = PathText::compareCodePoints;

  /**
   * Where the path in a citation may end: before lines, before a name, or at the end. A drive
   * letter's colon is skipped.
   */
  public static final Pattern PATH_END = Pattern.compile("(?<=..)(?::|#|$)");

  private PathText() {}

  /** Empty if the platform cannot have such a file name, as Windows has none with a colon. */
  public static Optional<Path> resolve(Path folder, String path) {
    try {
      return Optional.of(folder.resolve(path));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  public static String of(Path path) {
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }

  public static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public static String folder(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  /** In lower case and without the dot; empty if there is none. */
  public static String extension(String path) {
    String name = name(path);
    int dot = name.lastIndexOf('.');
    return dot <= 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  /** The name without its extension. */
  public static String stem(String path) {
    String name = name(path);
    int dot = name.lastIndexOf('.');
    return dot <= 0 ? name : name.substring(0, dot);
  }

  public static boolean isMarkdown(String path) {
    return switch (extension(path)) {
      case "md", "mdc", "markdown", "mdx" -> true;
      default -> false;
    };
  }

  /** Whether {@code path} is {@code folder} or lies below it. */
  public static boolean isWithin(String path, String folder) {
    return folder.isEmpty()
        || (path.startsWith(folder)
            && (path.length() == folder.length() || path.charAt(folder.length()) == '/'));
  }

  /** Whether a normalised path is absolute or starts by going up. */
  public static boolean leavesRoot(String path) {
    return path.startsWith("/")
        || isWithin(path, "..")
        || (path.length() > 2 && path.startsWith(":/", 1));
  }

  /** Joins and normalises: no {@code .}, no empty step, and {@code ..} only at the start. */
  public static String join(String folder, String path) {
    if (folder.isEmpty() && isNormal(path)) {
      return path;
    }
    var steps = new ArrayDeque<String>();
    for (String step : (folder + "/" + path).split("/", -1)) {
      if (step.equals("..") && !steps.isEmpty() && !steps.getLast().equals("..")) {
        steps.removeLast();
      } else if (!step.isEmpty() && !step.equals(".")) {
        steps.add(step);
      }
    }
    return (folder.startsWith("/") ? "/" : "") + String.join("/", steps);
  }

  private static boolean isNormal(String path) {
    return !path.startsWith(".")
        && !path.startsWith("/")
        && !path.endsWith("/")
        && !path.contains("/.")
        && !path.contains("//");
  }

  /** How to reach {@code path} from {@code folder}, both below the root. It ends in no slash. */
  public static String relative(String folder, String path) {
    var steps = new StringJoiner("/").setEmptyValue(".");
    String base = folder;
    while (!isWithin(path, base)) {
      steps.add("..");
      base = folder(base);
    }
    if (!path.equals(base)) {
      steps.add(path.substring(base.isEmpty() ? 0 : base.length() + 1));
    }
    return steps.toString();
  }

  /** The path as the target of a Markdown link or the path of a URI. */
  public static String encode(String path) {
    return URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  /** Undoes percent-encoding, if that is what the text is. */
  public static String decode(String encoded) {
    try {
      return URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      return encoded;
    }
  }

  private static int compareCodePoints(String a, String b) {
    for (int i = 0; i < a.length() && i < b.length(); i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }

  /**
   * The root, and each folder from there down to this one. Only the root for a folder outside it.
   */
  public static List<String> foldersDownTo(String folder) {
    var folders = new ArrayDeque<String>();
    for (String step = folder; !step.isEmpty() && !leavesRoot(step); step = folder(step)) {
      folders.addFirst(step);
    }
    folders.addFirst("");
    return List.copyOf(folders);
  }
}
