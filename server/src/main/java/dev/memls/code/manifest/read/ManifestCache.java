package dev.memls.code.manifest.read;

import dev.memls.memo.RecentCache;
import java.util.function.BiFunction;

/** Parsed manifests by path and text, so that versions of a project share them. Thread-safe. */
public final class ManifestCache {
  private static final long MOST_CHARS = 16 << 20;

  private record Key(Class<?> type, String path, String text) {}

  private record Parsed(Object value, int chars) {}

  private final RecentCache<Key, Parsed> parsed = new RecentCache<>(MOST_CHARS, Parsed::chars);

  <T> T get(Class<T> type, String path, String text, BiFunction<String, String, T> parser) {
    String content = text.startsWith("\uFEFF") ? text.substring(1) : text;
    return type.cast(
        parsed.get(
                new Key(type, path, text),
                () -> new Parsed(parser.apply(path, content), text.length()))
            .value);
  }
}
