package dev.memls.platform;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** A reason, in the user's words, why memls did not do what was asked. */
public final class Failure extends RuntimeException {
  private final boolean refusal;

  private Failure(String message, boolean refusal, @Nullable Throwable cause) {
    super(message, cause);
    this.refusal = refusal;
  }

  /** The request was understood, and carrying it out would be wrong. */
  public static Failure refused(String message) {
    return new Failure(message, true, null);
  }

  /** A write that the file system would not take. */
  public static Failure refused(String what, IOException cause) {
    return new Failure(what + ": " + reason(cause) + ".", true, cause);
  }

  /** Wrong usage, or something that memls needs is not there. */
  public static Failure cannot(String message) {
    return new Failure(message, false, null);
  }

  public static Failure cannot(String what, Exception cause) {
    return new Failure(what + ": " + reason(cause) + ".", false, cause);
  }

  /** The same failure, as that of one step of something larger. */
  public Failure during(String step) {
    return new Failure(step + ": " + getMessage(), refusal, this);
  }

  public boolean isRefusal() {
    return refusal;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  /** The cause as a phrase. Java's file exceptions often hold only a path as their message. */
  public static String reason(Throwable cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof NoSuchFileException) {
      return "no such file";
    }
    if (cause instanceof FileAlreadyExistsException clash) {
      return clash.getFile() + " is in the way";
    }
    if (cause instanceof FileSystemException fault && fault.getReason() != null) {
      return fault.getReason();
    }
    String message = requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    return message.lines().findFirst().orElse("").replaceFirst("\\.$", "");
  }
}
