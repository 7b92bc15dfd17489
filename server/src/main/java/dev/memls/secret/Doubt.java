package dev.memls.secret;

import dev.memls.text.Span;
import java.util.Optional;
import java.util.regex.Pattern;

/** Why a secret may be only a sample. It is masked and kept from being written all the same. */
public enum Doubt {
  NO_WHOLE_KEY("the whole key is not there"),
  ORDINARY("it is made of ordinary words or numbers"),
  PUBLIC("its name or prefix shows it to be public"),
  LOCAL("it is for a service on localhost"),
  IN_TESTS("it stands in the project's tests");

  private static final Pattern PUBLIC_NAME =
      Pattern.compile("(?i)(?:public|publishable|anon)\\w*(?:key|token)\\W{1,8}$");

  /** Keys that providers issue to be shipped to browsers. Elsewhere a bare "pk_" is private. */
  private static final Pattern PUBLIC_PREFIX =
      Pattern.compile("(?:[a-z]++_)?pub(?:lic|lishable)?[-_]|pk[-_](?:live|test)[-_]|pk\\.|phc_");

  private static final int LONGEST_NAME = 60;

  private final String reason;

  Doubt(String reason) {
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }

  /** The doubt that the text alone raises about a secret that was found in it. */
  public static Optional<Doubt> about(Secret secret, String text) {
    Span span = secret.span();
    return switch (secret.sign()) {
      case FRAGMENT -> Optional.of(NO_WHOLE_KEY);
      case FORMAT -> Optional.of(ORDINARY).filter(doubt -> Randomness.isTypedOut(span.in(text)));
      case CONTEXT -> aboutValue(span, text);
    };
  }

  private static Optional<Doubt> aboutValue(Span span, String text) {
    if (!Randomness.looksReal(span.in(text))) {
      return Optional.of(ORDINARY);
    }
    String lead = text.substring(Math.max(0, span.start() - LONGEST_NAME), span.start());
    if (PUBLIC_NAME.matcher(lead).find() || PUBLIC_PREFIX.matcher(span.in(text)).lookingAt()) {
      return Optional.of(PUBLIC);
    }
    return Optional.of(LOCAL).filter(doubt -> LocalServices.takes(span, text));
  }
}
