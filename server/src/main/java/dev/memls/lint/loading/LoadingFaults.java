package dev.memls.lint.loading;

import dev.memls.code.Renames;
import dev.memls.git.WorkTree;
import dev.memls.host.Host;
import dev.memls.host.Hosts;
import dev.memls.host.Misplaced;
import dev.memls.host.layout.Fault;
import dev.memls.host.layout.FileKind;
import dev.memls.host.layout.Folder;
import dev.memls.lint.Subject;
import dev.memls.memory.MemoryFile;
import dev.memls.project.HostFiles;
import dev.memls.project.Loads;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Why the agent that a file is written for will not load it as meant. */
public final class LoadingFaults {
  /** Such a file is for people, or is one to copy. */
  private static final Pattern ABOUT_THE_FOLDER =
      Pattern.compile(
          "(?i)readme.*|index|.*template.*|changelog|licen[sc]e|contributing|_.*|rule|agents|claude");

  /** An agent's folder below one of these is shipped, and not used here. */
  private static final Pattern SHIPPED =
      Pattern.compile(
          "(?i)(?:^|/)[\\w-]*(?:templates?|examples?|samples?|fixtures?_*|tests?|testdata|assets|docs|archived?|backups?)/");

  private static final int LONGEST_LINK = 300;

  private final Subject subject;
  private final MemoryFile file;
  private final HostFiles files;
  private final Loads loads;

  private LoadingFaults(Subject subject) {
    this.subject = subject;
    this.file = subject.file();
    this.files = HostFiles.of(subject.snapshot());
    this.loads = Loads.of(subject.snapshot());
  }

  public static List<Fault> of(Subject subject) {
    MemoryFile file = subject.file();
    if (file.whyUnreadable().isPresent() || PathText.leavesRoot(file.path())) {
      return List.of();
    }
    var faults = new LoadingFaults(subject);
    List<Fault> found =
        file.text().content().isBlank() ? faults.deadLink().stream().toList() : faults.find();
    return found.isEmpty() || faults.isReadByAWorkflow() ? List.of() : found;
  }

  private List<Fault> find() {
    Optional<Hosts.Owned> owned = Hosts.locate(file.path());
    if (owned
        .filter(
            one ->
                !loads.hosts().contains(one.host())
                    || SHIPPED.matcher(one.place().base() + "/").find())
        .isPresent()) {
      return List.of();
    }
    Optional<Fault> whole =
        flattenedLink()
            .or(this::shadowed)
            .or(() -> Misplaced.find(file, files).filter(fault -> !isReadOtherwise()));
    return whole
        .map(List::of)
        .orElseGet(
            () ->
                Stream.concat(
                        owned.stream().flatMap(this::inFolder),
                        new ImportFaults(loads, file).find())
                    .toList());
  }

  private Stream<Fault> inFolder(Hosts.Owned owned) {
    if (!owned.place().isTaken() || !PathText.isMarkdown(file.path())) {
      return Stream.empty();
    }
    List<Fault> faults = owned.host().faults(owned.place(), file, files);
    if (faults.stream().anyMatch(Fault::fatal) && isLoadedByAnOwner()) {
      return Stream.empty();
    }
    if (faults.isEmpty()) {
      return owned.place().folder().kind() == FileKind.RULE
          ? new DeadGlobs(subject, owned.host(), owned.place()).find()
          : Stream.empty();
    }
    boolean mayBeDocument =
        !file.header().present() && owned.place().folder().kind() == FileKind.SUBAGENT;
    return mayBeDocument && (owned.place().inside().contains("/") || isReadOtherwise())
        ? Stream.empty()
        : faults.stream();
  }

  /**
   * Whether it is meant for people, or an agent comes to it through a link, an import or a mention.
   */
  private boolean isReadOtherwise() {

    String name =
        file.name().equalsIgnoreCase(Folder.SKILL_FILE)
            ? PathText.name(PathText.folder(file.path())) + "/" + file.name()
            : file.name();
    return (file.path().contains("/") && isAboutTheFolder(file))
        || isLoadedByAnOwner()
        || subject.snapshot().memoryFiles().stream()
            .anyMatch(
                other ->
                    !other.path().equals(file.path())
                        && other.text().content().contains(name)
                        && !loads.of(other).isEmpty());
  }

  /** Where two agents share a folder, the file may be for the more lenient. */
  private boolean isLoadedByAnOwner() {
    return Hosts.ownersOf(Misplaced.meant(file.path()).orElse(file.path())).stream()
        .anyMatch(host -> loads.around(host, file).isPresent());
  }

  /** A job in CI may hand a prompt to a model itself, and then no agent has to find it. */
  private boolean isReadByAWorkflow() {
    Snapshot snapshot = subject.snapshot();
    return file.path().startsWith(".")
        && Hosts.locate(file.path())
            .filter(owned -> owned.place().folder().kind() != FileKind.RULE)
            .isPresent()
        && !file.text().content().isBlank()
        && Stream.of(".github/workflows", ".github/actions")
            .flatMap(folder -> snapshot.disk().workTree().below(folder).stream())
            .anyMatch(path -> snapshot.source(path).text().orElse("").contains(file.path()));
  }

  /** What git ignores, or has in a submodule, may be there on another machine. */
  private Optional<Fault> deadLink() {
    WorkTree tree = subject.snapshot().disk().workTree();
    return subject
        .snapshot()
        .disk()
        .deadLinkAt(file.path())
        .filter(
            target ->
                PathText.leavesRoot(target)
                    || !(tree.isIgnored(target, false) || tree.submoduleOf(target).isPresent()))
        .map(
            target ->
                Fault.fatal(
                        file,
                        "This is a link to %s, which is not there, so no agent loads it. %s"
                            .formatted(
                                target,
                                Renames.ofFile(subject.code(), target)
                                    .map(now -> "Link it to " + now + ".")
                                    .orElse("Correct the link, or remove it.")))
                    .causedBy(target));
  }

  private static boolean isAboutTheFolder(MemoryFile file) {
    return ABOUT_THE_FOLDER.matcher(PathText.stem(file.path())).matches();
  }

  private Optional<Fault> shadowed() {
    Stream<Host> others =
        loads.hosts().stream().filter(host -> loads.furtherFiles(host).contains(file.path()));
    return Stream.concat(Hosts.ownerOf(file.path()).stream(), others)
        .flatMap(host -> host.shadowing(file.path(), file, files).stream())
        .findFirst();
  }

  /** Where links are off, as on Windows, git writes a link's target into a plain file. */
  private Optional<Fault> flattenedLink() {
    Optional<Host> owner = Hosts.ownerOf(file.path());
    String target = file.text().length() > LONGEST_LINK ? "" : file.text().content().strip();
    String path = PathText.join(PathText.folder(file.path()), target);
    if (owner.isEmpty()
        || !target.matches("[^\\s@]\\S*+")
        || path.equals(file.path())
        || !subject.snapshot().exists(path)) {
      return Optional.empty();
    }
    boolean checkedOut = subject.snapshot().disk().workTree().isLink(file.path());
    Fault fault =
        Fault.fatal(
            file,
            "This should be a link to %s, and is a plain file, so %s reads only that name. %s"
                .formatted(
                    target,
                    owner.get().name(),
                    checkedOut
                        ? "Run git config core.symlinks true, and check it out again."
                        : "Make the link again."));
    boolean canImport =
        !checkedOut && owner.get().imports().hops() > 0 && file.format().isKnowledge();
    return Optional.of(
        canImport
            ? fault.mendedBy("Import " + target + " instead", new Edit(fault.span(), "@" + target))
            : fault);
  }
}
