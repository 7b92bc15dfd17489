package dev.memls.lsp.workspace;

import dev.memls.code.CodePlace;
import dev.memls.lint.Subject;
import dev.memls.lsp.protocol.PositionMapper;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.project.Snapshot;
import dev.memls.text.Span;
import dev.memls.verdict.Judge;
import dev.memls.verdict.Verdict;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;

/** The file that a request is about, at the moment at which the request came. */
public record FileView(EditorProject project, Snapshot snapshot, String path) {
  public String uri() {
    return project.uri(path);
  }

  public Judge judge() {
    return project.engine().judge();
  }

  /** Present if the file is memory whose claims are judged. */
  public Optional<Subject> memory() {
    return checked().filter(subject -> subject.file().format().isJudged());
  }

  /** Present if the file gets findings. */
  public Optional<Subject> checked() {
    return snapshot.memory(path).map(file -> project.engine().subject(snapshot, file));
  }

  public PositionMapper mapper(MemoryFile file) {
    return PositionMapper.of(snapshot, file.path(), file.text());
  }

  public Location location(MemoryFile file, Span span) {
    return new Location(project.uri(file.path()), mapper(file).range(span));
  }

  public Location location(CodePlace found) {
    return new Location(project.uri(found.path()), PositionMapper.of(found));
  }

  /** The citations and claims of other files whose code is in this one. */
  public List<Verdict> citers() {
    return project.isSurveyed() ? judge().in(snapshot).restingOn(path) : List.of();
  }

  /** Those of them that rest on a line of this file. */
  public List<Verdict> citersOf(Position position) {
    var line = new Target.Lines(position.getLine() + 1, position.getLine() + 1);
    return citers().stream().filter(anchor -> anchor.restsOn(path, line)).toList();
  }
}
