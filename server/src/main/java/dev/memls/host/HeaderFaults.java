package dev.memls.host;

import static java.util.stream.Collectors.joining;

import dev.memls.host.layout.Fault;
import dev.memls.host.layout.FileKind;
import dev.memls.host.layout.Key;
import dev.memls.host.layout.Place;
import dev.memls.host.layout.Trigger;
import dev.memls.host.layout.When;
import dev.memls.memory.FrontMatter;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Yaml;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares a file's front matter with the keys that its agent reads. */
record HeaderFaults(Host host, Place place, MemoryFile file, ProjectFiles files) {
  private static final Pattern LATE = Pattern.compile("(\\s++)---[ \\t]*+\\R[\\w-]++:");

  List<Fault> find() {
    Optional<Fault> unread = late().or(this::marked).or(this::broken);
    if (unread.isPresent()) {
      return List.of(unread.get());
    }
    List<Fault> ignored =
        file.header().fields().stream().flatMap(field -> ignored(field).stream()).toList();
    return ignored.stream().anyMatch(Fault::fatal)
        ? ignored
        : Stream.concat(missing().stream(), ignored.stream()).toList();
  }

  private Stream<Key> required() {
    return place.folder().keys().stream().filter(Key::isRequired);
  }

  private Optional<Fault> late() {
    Matcher late = LATE.matcher(file.text().content());
    if (place.folder().keys().isEmpty() || !late.lookingAt()) {
      return Optional.empty();
    }
    var rule = new Span(late.end(1), late.end(1) + "---".length());
    String message =
        host.name()
            + " reads front matter only at the very start of a file, so it takes this for text.";
    Fault fault =
        required().findAny().isPresent()
            ? Fault.fatal(rule, message)
            : Fault.partial(rule, message);
    return Optional.of(
        fault.mendedBy("Move the front matter to the start", Edit.delete(Span.of(late, 1))));
  }

  private Optional<Fault> marked() {
    String message =
        "%s finds no front matter behind this file's byte order mark, and drops the %s. Save it as UTF-8 without the mark.";
    return !host.skipsByteOrderMark()
            && file.header().present()
            && files.hasByteOrderMark(file.path())
        ? Optional.of(Fault.fatal(file, message.formatted(host.name(), place.folder().kind())))
        : Optional.empty();
  }

  private Optional<Fault> broken() {
    Optional<Yaml.Fault> unread =
        switch (host.demand(place.folder().kind())) {
          case NONE -> Optional.empty();
          case LENIENT -> file.header().fault();
          case STRICT -> Optional.ofNullable(file.frontMatter().fault());
        };
    return unread.map(
        fault ->
            Fault.fatal(
                fault.span(),
                "%s drops this %s, since its front matter is no YAML: %s. Quote the value, or indent it under \"|\"."
                    .formatted(host.name(), place.folder().kind(), fault.reason())));
  }

  private Optional<Fault> missing() {
    List<String> names =
        required().map(Key::name).filter(name -> !file.header().has(name)).toList();
    if (names.isEmpty()) {
      return Optional.empty();
    }
    Fault fault =
        Fault.fatal(
            file,
            "%s drops a %s without %s in its front matter."
                .formatted(
                    host.name(),
                    place.folder().kind(),
                    names.stream().map(name -> "`" + name + "`").collect(joining(" and "))));
    String lines =
        names.stream()
            .filter(name -> file.header().field(name).isEmpty())
            .map(name -> name + ": " + firstDraft(name) + "\n")
            .collect(joining());
    Edit edit =
        file.header().present()
            ? Edit.insert(file.text().lineStart(1), lines.replace("\n", file.text().newline()))
            : Edit.insert(0, ("---\n" + lines + "---\n\n").replace("\n", file.text().newline()));
    return Optional.of(
        lines.isEmpty() ? fault : fault.mendedBy("Add " + String.join(" and ", names), edit));
  }

  /** A name from the path, and a description from the file's first words. */
  private String firstDraft(String key) {
    return key.equals("name")
        ? Words.slug(
            place.folder().kind() == FileKind.SKILL
                ? PathText.name(PathText.folder(place.path()))
                : PathText.stem(place.path()))
        : Yaml.quote(
            file.entries().stream()
                .findFirst()
                .map(entry -> Words.shorten(entry.safeText(), 200))
                .orElse(""));
  }

  /** A key that the agent does not know matters only where it stands for one that it does. */
  private Optional<Fault> ignored(FrontMatter.Field field) {
    if (place.folder().key(field.key()).isPresent() || field.items().isEmpty()) {
      return Optional.empty();
    }
    return place.folder().keys().stream()
        .filter(
            key ->
                key.isMeantBy(field.key())
                    && file.header().field(key.name()).isEmpty()
                    && !loadsAsMeant(key, field))
        .findFirst()
        .map(
            key -> {
              String effect =
                  place.folder().kind() == FileKind.RULE
                      ? ", and loads this rule " + trigger().describe()
                      : "";
              String message =
                  "%s ignores `%s`%s. It reads `%s`."
                      .formatted(host.name(), field.key(), effect, key.name());
              return (key.isRequired()
                      ? Fault.fatal(field.keySpan(), message)
                      : Fault.partial(field.keySpan(), message))
                  .mendedByWriting(key.name());
            });
  }

  /** A rule that is meant for every file loses nothing by always loading. */
  private boolean loadsAsMeant(Key key, FrontMatter.Field field) {
    return !key.mistaken().isEmpty()
        && place.folder().kind() == FileKind.RULE
        && trigger().when() == When.ALWAYS
        && (file.header().isTrue("alwaysApply")
            || Trigger.coversEverything(Trigger.globsIn(field)));
  }

  private Trigger trigger() {
    return host.trigger(place.folder().kind(), file.header());
  }
}
