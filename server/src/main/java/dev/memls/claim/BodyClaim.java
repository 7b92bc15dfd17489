package dev.memls.claim;

import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Source;
import dev.memls.code.manifest.task.Definition;
import dev.memls.secret.Secrets;
import dev.memls.text.Markdown;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A script or target runs these words. */
public record BodyClaim(CommandClaim command, String text) implements Claim {
  @Override
  public boolean isFaint() {
    return true;
  }

  @Override
  public Kind kind() {
    return Kind.COMMAND;
  }

  /**
   * "Runs tsc and vite build" stays true while the body has those words, whatever comes between.
   */
  private boolean isRunBy(Definition definition) {
    return Words.of(definition.body()).containsAll(Words.of(text));
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return command.definitions(code).anyMatch(this::isRunBy) ? command.proof(code) : List.of();
  }

  @Override
  public Set<String> restsOn(CodeVersion code) {
    return command.restsOn(code);
  }

  /** The work may have gone to another script of the same manifest, which this one calls. */
  @Override
  public boolean isRefutedBy(CodeVersion code) {
    List<Definition> all = command.definitions(code).toList();
    return !all.isEmpty()
        && all.stream().noneMatch(definition -> isRunBy(definition) || delegates(definition, code));
  }

  private boolean delegates(Definition definition, CodeVersion code) {
    Set<String> called = Set.copyOf(List.of(definition.body().split("[^\\w:-]++", -1)));
    return definition.body().contains("$")
        || code.manifests().defined(command.use(), PathText.folder(definition.path())).stream()
            .anyMatch(other -> called.contains(other.name()) && isRunBy(other));
  }

  @Override
  public boolean mayHaveHeldIn(ClaimHistory history) {
    return Words.of(text).stream().allMatch(history::manifestsHad);
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    Definition now = command.definitions(change.now()).findFirst().orElseThrow();
    String body = Secrets.mask(Words.shorten(Words.oneLine(now.body()), 100));
    return Optional.of(
        Breakage.changed(
                "The %s `%s` runs %s now."
                    .formatted(command.use().kind().noun(), now.name(), Markdown.code(body)),
                body,
                null,
                command.proof(change.now()).get(0))
            .sureIf(false));
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return command.mayBeProvedBy(source);
  }
}
