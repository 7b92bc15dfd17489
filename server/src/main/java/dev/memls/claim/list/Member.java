package dev.memls.claim.list;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import java.util.Set;

/**
 * One of a set.
 *
 * @param name as the code spells it, with a slash after a folder
 * @param bare without an extension, or the affix that its set shares
 * @param line counted from 1; 0 for a file or a folder
 */
public record Member(String name, String bare, String path, int line) {
  public String key() {
    return keyOf(bare);
  }

  /** Equal for names that differ only in case, separators and the extension of a file. */
  public static String keyOf(String name) {
    String stem = CodeFiles.isSource(name) ? name.substring(0, name.lastIndexOf('.')) : name;
    var key = new StringBuilder(stem.length());
    for (int i = 0; i < stem.length(); i++) {
      if (Character.isLetterOrDigit(stem.charAt(i))) {
        key.append(Character.toLowerCase(stem.charAt(i)));
      }
    }
    return key.toString();
  }

  public boolean isAmong(Set<String> keys) {
    return keys.contains(key()) || keys.contains(keyOf(name));
  }

  public CodePlace place(CodeVersion code) {
    return line == 0
        ? CodePlace.whole(path)
        : code.source(path).map(text -> CodePlace.line(text, line)).orElse(CodePlace.whole(path));
  }
}
