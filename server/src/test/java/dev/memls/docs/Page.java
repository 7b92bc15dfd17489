package dev.memls.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.nio.file.Files;
import java.nio.file.Path;

/** A page of the manual. With {@code -Dwrite}, what is generated in it is written anew. */
public record Page(String name) {
  public static final Path DOCS = Path.of("../docs");

  public String text() {
    return Fixture.io(() -> Files.readString(DOCS.resolve(name)));
  }

  public void assertIs(String text) {
    if (Boolean.getBoolean("write")) {
      Fixture.io(() -> Files.writeString(DOCS.resolve(name), text));
    }
    assertThat(DOCS.resolve(name)).content(UTF_8).isEqualToNormalizingNewlines(text);
  }
}
