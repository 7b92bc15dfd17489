package dev.memls.project;

import dev.memls.git.Repo;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.text.Decoded;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;

/** What a path holds: text, or the reason why it gives none. */
public record Content(Kind kind, Decoded decoded, String reason) {
  public static final Content ABSENT = without(Kind.ABSENT, "it does not exist");

  /** The cases that callers tell apart. */
  public enum Kind {
    TEXT,
    ABSENT,
    FOLDER,
    UNREADABLE,
    OUTSIDE
  }

  static Content of(Decoded decoded) {
    return new Content(Kind.TEXT, decoded, "");
  }

  static Content without(Kind kind, String reason) {
    return new Content(kind, Decoded.of(""), reason);
  }

  public static Content read(Path file, int mostBytes) {
    try {
      var attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (attributes.isDirectory()) {
        return without(Kind.FOLDER, "it is a folder");
      }
      if (!attributes.isRegularFile()) {
        return without(Kind.UNREADABLE, "it is not a regular file");
      }
      if (attributes.size() > mostBytes) {
        return tooLarge(mostBytes);
      }
      Decoded decoded = Decoded.of(Files.readAllBytes(file));
      return decoded.isBinary()
          ? without(Kind.UNREADABLE, "it is binary, or UTF-16 without a byte order mark")
          : of(decoded);
    } catch (IOException e) {
      return e instanceof AccessDeniedException || Files.exists(file)
          ? without(Kind.UNREADABLE, Failure.reason(e))
          : ABSENT;
    }
  }

  static Content tooLarge(int mostBytes) {
    return without(Kind.UNREADABLE, "it is larger than " + Limits.size(mostBytes));
  }

  public boolean exists() {
    return kind != Kind.ABSENT;
  }

  /** The id that git gives a file with this text. */
  public String blobId() {
    return Repo.blobId(decoded.encoding().encode(decoded.content()));
  }

  public Optional<String> text() {
    return kind == Kind.TEXT ? Optional.of(decoded.content()) : Optional.empty();
  }
}
