package dev.memls.lint.loading;

import dev.memls.host.Host;
import dev.memls.host.Imports;
import dev.memls.host.layout.Fault;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Loads;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/** Finds the imports of a file that the agent which it is for does not follow. */
record ImportFaults(Loads loads, MemoryFile file) {
  Stream<Fault> find() {
    var seen = new HashSet<Span>();
    return Loads.importers().flatMap(this::of).filter(fault -> seen.add(fault.span()));
  }

  private Stream<Fault> of(Host host) {
    Imports.Reach reach = loads.reach(host);
    Stream<Fault> deep =
        own(reach.tooDeep())
            .map(
                found ->
                    Fault.partial(
                        found.span(),
                        "%s follows imports only %s hops deep, so it never loads %s. Import it from an earlier file."
                            .formatted(host.name(), host.imports().hops(), found.path())));
    Stream<Fault> unread =
        own(reach.unread())
            .map(
                found ->
                    apart(
                        found,
                        "%s takes this for no import, and so never loads %s."
                            .formatted(host.name(), found.path())));
    Stream<Fault> doubted =
        own(reach.followed())
            .flatMap(found -> host.doubtAbout(found).map(why -> apart(found, why)).stream());
    return Stream.of(deep, unread, doubted).flatMap(faults -> faults);
  }

  private Stream<Imports.Import> own(List<Imports.Import> imports) {
    return imports.stream().filter(found -> found.from().path().equals(file.path()));
  }

  private Fault apart(Imports.Import found, String why) {
    var whole = new Span(found.span().start() - 1, found.span().end());
    Fault fault = Fault.partial(found.span(), why + " Put white space around the import.");
    String spaced =
        (found.before().isEmpty() ? "" : " ")
            + whole.in(file.text().content())
            + (found.after().isEmpty() ? "" : " ");
    return (found.before() + found.after()).matches(".*[*~#].*")
        ? fault
        : fault.mendedBy("Put white space around it", new Edit(whole, spaced));
  }
}
