package dev.memls.memo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.platform.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiskCacheTest {
  private final String kind = UUID.randomUUID().toString();

  private DiskCache cache() {
    return new DiskCache(kind, "owner");
  }

  private Path file() throws IOException {
    try (Stream<Path> all = Files.list(UserFolders.cache().resolve("git"))) {
      return all.filter(path -> path.toString().endsWith(kind)).findFirst().orElseThrow();
    }
  }

  @Test
  void writersAddToEachOtherAndOwnersStayApart() {
    DiskCache one = cache();
    DiskCache other = cache();
    one.keep("a", "é");
    other.keep("b", "");
    one.keep("c", "3");
    assertThat(Stream.of("a", "b", "c").map(key -> cache().text(key, () -> "anew")))
        .containsExactly("é", "", "3");
    assertThat(new DiskCache(kind, "another").findText("a")).isEmpty();
  }

  @Test
  void aDamagedOrCutFileNeverGivesAWrongValue() throws IOException {
    cache().keep("a", "first");
    cache().keep("b", "second");
    Path file = file();
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at++) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 0x41;
      for (byte[] bytes : List.of(flipped, Arrays.copyOf(whole, at))) {
        Files.deleteIfExists(file);
        Files.write(file, bytes);
        DiskCache cache = cache();
        assertThat(cache.findText("a").orElse("first")).isEqualTo("first");
        assertThat(cache.findText("b").orElse("second")).isEqualTo("second");
      }
    }
    cache().keep("c", "third");
    assertThat(cache().text("c", () -> "third")).isEqualTo("third");
    assertThat(cache().findText("c")).contains("third");
  }
}
