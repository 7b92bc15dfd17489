package dev.memls.lint.safety;

import static java.util.stream.Collectors.toMap;

import dev.memls.code.CodeFiles;
import dev.memls.code.CurrentCode;
import dev.memls.lint.BlockContext;
import dev.memls.lint.Finding;
import dev.memls.lint.Fix;
import dev.memls.lint.Rule;
import dev.memls.lint.SecondLook;
import dev.memls.lint.Subject;
import dev.memls.memory.Block;
import dev.memls.memory.Format;
import dev.memls.project.Severity;
import dev.memls.secret.Doubt;
import dev.memls.secret.Secret;
import dev.memls.secret.Secrets;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

public final class SecretRule extends Rule implements SecondLook {
  public SecretRule() {
    super(
        "secret",
        Severity.ERROR,
        """
        A token, key or password stands in the file, in code and comments too.

        Memory is committed, and sent to a model with every task. memls knows the token shapes of more than
        60 providers, private keys, JSON Web Tokens, credentials in URLs, headers and command lines, assignments, tables, and sentences that state a password. Placeholders, variable references, commit ids, UUIDs and pins
        are none. No message, hover or result repeats the value.

        A provider's token or a whole private key is an error. So is a value that only its name or place marks, if it looks
        random. These are infos: a value made of ordinary words, numbers or counting; one whose name or prefix shows it to be public, is for a service
        on localhost, or stands in the project's tests; and a key's header without the whole key. They are masked too, and
        commands that write refuse them. A severity in the settings holds for both kinds.

        ```markdown
        - [kind:config] [env:staging] The staging password is Xk9fj2Lq-horse.
        ```

        The fix redacts it. Rotate the secret too: it may be in git's history and in a model's logs.
        """);
  }

  @Override
  protected boolean appliesTo(Format format) {
    return !format.isOwn();
  }

  @Override
  protected boolean mayBeMeant() {
    return true;
  }

  @Override
  protected void checkBlock(BlockContext context, Block block, List<Finding> found) {
    for (Secret secret : Secrets.find(block.source())) {
      found.add(finding(secret.span(), secret, Doubt.about(secret, block.source())));
    }
  }

  /**
   * The project's tests may hold a value, and a key may go on after the blank line that ends a
   * block.
   */
  @Override
  public List<Finding> reconsider(Subject subject, List<Finding> inBlocks) {
    String text = subject.text().content();
    Map<Integer, Secret> byStart =
        Secrets.find(text).stream()
            .collect(toMap(secret -> secret.span().start(), secret -> secret));
    var found = new ArrayList<Finding>();
    for (Finding first : inBlocks) {
      Secret secret = byStart.get(first.span().start());
      if (secret == null) {
        continue;
      }
      Optional<Doubt> doubt = Doubt.about(secret, text).or(() -> inTests(subject, secret));
      Finding second = finding(first.span(), secret, doubt);
      if (second.severity() != first.severity()) {
        found.add(second);
      }
    }
    return found;
  }

  private static Optional<Doubt> inTests(Subject subject, Secret secret) {
    String path = subject.file().path();
    String value = subject.source(secret.span());
    CurrentCode code = subject.code();
    boolean inTests =
        secret.sign() == Secret.Sign.CONTEXT
            && (CodeFiles.isTest(path)
                || code.sourcesWith(value)
                    .anyMatch(
                        test -> CodeFiles.isTest(test.path()) && test.content().contains(value)));
    return inTests ? Optional.of(Doubt.IN_TESTS) : Optional.empty();
  }

  private Finding finding(Span span, Secret secret, Optional<Doubt> doubt) {
    if (doubt.isEmpty()) {
      return at(
          span,
          "This looks like a secret (%s). Remove it from memory, and rotate it."
              .formatted(secret.label()),
          SecretRule::fixes);
    }
    return at(
            span,
            "This may be a secret (%s), though %s. If it is real, remove it from memory and rotate it."
                .formatted(secret.label(), doubt.get().reason()),
            SecretRule::fixes)
        .as(Severity.INFO);
  }

  private static List<Fix> fixes(Subject subject, Span span) {
    return List.of(Fix.offer("Redact the secret", new Edit(span, Secrets.REDACTED)));
  }
}
