package dev.memls.claim.list;

import static java.util.Comparator.comparingLong;

import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names on lines of one form, such as the members of an enum, or routes or subcommands.
 *
 * @param keys of some members, which tell it from other groups of that form in the file
 */
public record SiblingLines(String path, String form, Set<String> keys) implements MemberSet {
  private static final Pattern OWNER =
      Pattern.compile(
          "\\b(?:class|enum(?: class)?|struct|interface|trait|type|object|message|service|const|let|val|def|fn|func|function) (\\w++)"
              + "|^[\"\\[]?([\\w.-]++)[\"\\]]?(?: ?[:=]|$)");

  private Optional<LineGroups.Group> group(CodeVersion code) {
    return code.source(path).stream()
        .flatMap(source -> LineGroups.in(source).all().stream())
        .filter(group -> group.form().equals(form) && shared(group) > 1)
        .max(comparingLong(this::shared));
  }

  private long shared(LineGroups.Group group) {
    return group.members().stream().filter(member -> member.isAmong(keys)).count();
  }

  @Override
  public List<Member> in(CodeVersion code) {
    return group(code).map(LineGroups.Group::members).orElse(List.of());
  }

  @Override
  public Set<String> restsOn(CodeVersion code) {
    return Set.of(path);
  }

  /** The name of what encloses it. */
  Optional<String> owner(CodeVersion code) {
    return group(code)
        .map(group -> OWNER.matcher(group.owner()))
        .filter(Matcher::find)
        .map(name -> name.group(name.group(1) == null ? 2 : 1));
  }

  @Override
  public boolean isPlainlyMeantBy(ListedNames list) {
    return false;
  }

  /** Whether they are plain functions or types, of which lists mostly name a few. */
  public boolean areDeclarations() {
    return !form.startsWith("@")
        && form.matches(".*\\b(?:def|fn|func|fun|function|class|struct|interface|type) .*");
  }

  @Override
  public String describe(CodeVersion code) {
    return owner(code).map(name -> "`" + name + "` in ").orElse("") + path;
  }

  @Override
  public boolean lacks(String name, CodeVersion code) {
    return code.source(path).stream()
        .allMatch(source -> Occurrence.in(source, name).findAny().isEmpty());
  }
}
