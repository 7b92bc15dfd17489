package dev.memls.claim.list;

import static java.util.stream.Collectors.toSet;

import dev.memls.code.CodeVersion;
import dev.memls.code.manifest.task.Definition;
import dev.memls.code.manifest.task.TaskUse;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The scripts, targets or the like that a command can run in a folder. */
public record ManifestTasks(TaskUse use, String folder) implements MemberSet {
  /** Those that a tool runs by itself, that are private, or that are files. */
  private static final Pattern NOT_FOR_PEOPLE =
      Pattern.compile(
          "(?:pre|post)(?:pare|install|pack|publish\\w*+|version|commit)|version|default|all|help|FORCE"
              + "|\\W.*|_.*|.*/.*|.*\\.(?:[oach]|so|exe|html|pdf|txt|md|json|ya?ml|toml|lock|gz|zip)");

  @Override
  public List<Member> in(CodeVersion code) {
    List<Definition> all = code.manifests().defined(use, folder);
    Set<String> hooks =
        all.stream()
            .flatMap(task -> Stream.of("pre" + task.name(), "post" + task.name()))
            .collect(toSet());
    return all.stream()
        .filter(task -> !NOT_FOR_PEOPLE.matcher(task.name()).matches())
        .filter(task -> !hooks.contains(task.name()) && !isAlias(task, all))
        .map(task -> new Member(task.name(), task.name(), task.path(), task.line()))
        .toList();
  }

  private static boolean isAlias(Definition task, List<Definition> all) {
    String called = task.body().replaceFirst("^(?:npm|pnpm|yarn|bun) (?:run )?", "");
    return all.stream().anyMatch(other -> !other.equals(task) && other.name().equals(called));
  }

  @Override
  public Set<String> restsOn(CodeVersion code) {
    return code.manifests().find(use, folder).consulted();
  }

  @Override
  public boolean isPlainlyMeantBy(ListedNames list) {
    return true;
  }

  @Override
  public String describe(CodeVersion code) {
    return in(code).get(0).path();
  }

  /** Whether a command still works is a claim of its own. */
  @Override
  public boolean lacks(String name, CodeVersion code) {
    return false;
  }
}
