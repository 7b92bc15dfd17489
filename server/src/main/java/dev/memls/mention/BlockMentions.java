package dev.memls.mention;

import static java.util.stream.Collectors.joining;

import dev.memls.claim.BuildToolClaim;
import dev.memls.claim.Claim;
import dev.memls.claim.CommandClaim;
import dev.memls.claim.NameClaim;
import dev.memls.claim.PackageManagerClaim;
import dev.memls.claim.PathClaim;
import dev.memls.claim.ProductClaim;
import dev.memls.claim.SubcommandClaim;
import dev.memls.code.manifest.task.TaskUse;
import dev.memls.code.manifest.task.Tool;
import dev.memls.memory.block.CodeBlock;
import dev.memls.memory.block.DirectoryTree;
import dev.memls.memory.block.ShellScript;
import dev.memls.text.PathText;
import dev.memls.text.ProsePattern;
import dev.memls.text.ShellLine;
import dev.memls.text.Span;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the claims of directory trees and of lines of shell. */
final class BlockMentions {
  /** Programs whose arguments need not be there beforehand. */
  private static final Pattern MAKES_OR_REMOVES =
      Pattern.compile("rm|rmdir|mkdir|touch|tee|echo|git|gh|curl|wget|ln|mv");

  private static final Pattern OUTPUT_FLAG = Pattern.compile("-o|--out.*");
  private static final Pattern SUBCOMMAND = Pattern.compile("[a-z]{2,}+(?:-[a-z\\d]++)*+");
  private static final Pattern VARIABLE = Pattern.compile("([A-Z][A-Z\\d]*+(?:_[A-Z\\d]++)++)=");

  private static final ProsePattern SCRIPT_IN_PROSE =
      new ProsePattern("\\b(?:npm|pnpm|yarn|bun) run \\w++(?:[:-]\\w++)*+", " run ");

  private BlockMentions() {}

  static Stream<Mention> in(Passage passage) {
    CodeBlock block = CodeBlock.of(passage.entry());
    List<DirectoryTree.Node> tree = DirectoryTree.in(block);
    if (!tree.isEmpty()) {
      // Subcommands and components are drawn as trees too.
      boolean hasFiles =
          tree.stream().anyMatch(node -> PathMentions.isPath(node.name().replaceFirst("^/", "")));
      return tree.stream().filter(node -> hasFiles).flatMap(node -> inTree(passage, node));
    }
    return Stream.concat(
        Stream.concat(
            SampleMentions.in(block),
            block.comments().stream()
                .flatMap(comment -> inRemark(comment.text(), comment.start()))),
        ShellScript.in(block).stream()
            .flatMap(
                step ->
                    Stream.of(
                            commands(passage, step),
                            programs(step),
                            paths(passage, step),
                            names(step))
                        .flatMap(found -> found)));
  }

  /** The paths in such a span are citations already. */
  static Stream<Mention> inCodeSpans(Passage passage) {
    return passage.entry().codeSpans().stream()
        .filter(code -> passage.entry().source(code).contains(" "))
        .flatMap(code -> ShellScript.in(passage.entry().source(code), code.start()).stream())
        .flatMap(
            step ->
                Stream.of(commands(passage, step), programs(step), variables(step))
                    .flatMap(found -> found));
  }

  /** These commands cannot be taken for English, so they need no backticks. */
  static Stream<Mention> inProse(Passage passage) {
    return SCRIPT_IN_PROSE
        .in(passage.text())
        .filter(command -> !passage.isCode(passage.span(command, 0)))
        .flatMap(
            command -> ShellScript.in(command.group(), passage.start() + command.start()).stream())
        .flatMap(step -> commands(passage, step));
  }

  private static Stream<Mention> inTree(Passage passage, DirectoryTree.Node node) {
    String name = node.name().replaceFirst("^/", "");
    if (!PathMentions.isName(name)) {
      return Stream.empty();
    }
    Mention path = PathMentions.below(passage, node.parents(), name, node.span());
    // A lone name at the top may be that of the project.
    if (node.parents().size() == 1 && !PathText.join("", node.parents().get(0)).contains("/")) {
      path =
          new Mention(
              path.span(),
              Stream.concat(
                      path.readings().stream(),
                      Stream.of(new PathClaim(passage.folder(), "", name)))
                  .distinct()
                  .toList());
    }
    String folder =
        PathText.join("", node.parents().stream().skip(1).collect(joining("/")) + "/" + name);
    return Stream.of(
            Stream.of(path),
            Counts.inRemark(node.remark(), node.span().end(), folder),
            inRemark(node.remark(), node.span().end()))
        .flatMap(found -> found);
  }

  /** A remark in a tree or on a command is prose. */
  private static Stream<Mention> inRemark(String remark, int offset) {
    return Stream.of(
            NameMentions.bare(remark, offset),
            EchoMentions.versions(remark, offset),
            EchoMentions.products(remark, offset),
            Counts.ofNouns(Counts.in(remark), offset))
        .flatMap(found -> found);
  }

  /**
   * A command may be meant for the memory file's folder or one above it, or for a package that it
   * does not name.
   */
  private static Stream<Mention> commands(Passage passage, ShellScript.Step step) {
    List<String> folders =
        PathText.foldersDownTo(passage.folder()).stream()
            .flatMap(base -> step.folders().stream().map(folder -> PathText.join(base, folder)))
            .filter(folder -> !PathText.leavesRoot(folder))
            .distinct()
            .toList();
    return folders.isEmpty()
        ? Stream.empty()
        : TaskUse.in(step.command().texts()).stream()
            .flatMap(
                use -> {
                  Span name =
                      step.command()
                          .words()
                          .get(use.word())
                          .part(use.offset(), use.name().length())
                          .shift(step.offset());
                  var anywhere = new CommandClaim(use, List.of());
                  var here = new CommandClaim(use, folders);
                  List<Claim> readings =
                      use.tool() == Tool.ENTRY_POINT
                          ? List.of(here, anywhere, new ProductClaim(use.name()))
                          : List.of(here, anywhere);
                  return Stream.of(
                          Stream.of(new Mention(name, readings)),
                          subcommands(step, anywhere),
                          EchoMentions.ofBody(passage, step, here, anywhere))
                      .flatMap(found -> found);
                });
  }

  /** A package manager or build tool, and a module that Python is told to run. */
  private static Stream<Mention> programs(ShellScript.Step step) {
    List<ShellLine.Word> words = step.command().words();
    List<String> texts = step.command().texts();
    int module = texts.indexOf("-m") + 1;
    if (module > 1 && module < texts.size() && texts.get(module - 2).startsWith("python")) {
      return NameMentions.module(texts.get(module), words.get(module).span().shift(step.offset()));
    }
    return texts.isEmpty()
        ? Stream.empty()
        : Stream.<Claim>concat(
                PackageManagerClaim.of(texts).stream(), BuildToolClaim.of(texts).stream())
            .map(claim -> new Mention(words.get(0).span().shift(step.offset()), claim));
  }

  /** The plain words that follow a program's name. */
  private static Stream<Mention> subcommands(ShellScript.Step step, CommandClaim program) {
    return step.command().words().stream()
        .skip(program.use().word() + 1L)
        .limit(program.use().kind() == TaskUse.Kind.COMMAND ? 2 : 0)
        .takeWhile(word -> SUBCOMMAND.matcher(word.text()).matches())
        .map(
            word ->
                new Mention(
                    word.span().shift(step.offset()), new SubcommandClaim(program, word.text())));
  }

  private static Stream<Mention> paths(Passage passage, ShellScript.Step step) {
    List<ShellLine.Word> words = step.command().words();
    if (words.isEmpty() || MAKES_OR_REMOVES.matcher(words.get(0).text()).matches()) {
      return Stream.empty();
    }
    String program = words.get(0).text();
    Stream<ShellLine.Word> read =
        IntStream.range(0, program.equals("cp") ? words.size() - 1 : words.size())
            .filter(i -> i == 0 || !OUTPUT_FLAG.matcher(words.get(i - 1).text()).matches())
            .mapToObj(words::get);
    return Stream.concat(read, step.command().inputs().stream())
        .flatMap(
            word -> {
              String path = word.text().replaceFirst("::.*|:\\d++$", "");
              Span span = word.part(0, path.length()).shift(step.offset());
              boolean entered =
                  program.equals("cd") && !word.equals(words.get(0)) && PathMentions.isName(path);
              return PathMentions.isPath(path) || entered
                  ? Stream.of(
                      new Mention(
                          span,
                          step.folders().stream()
                              .flatMap(
                                  folder ->
                                      new PathClaim(passage.folder(), folder, path).wholeFirst())
                              .toList()))
                  : PathMentions.glob(path, span);
            });
  }

  private static Stream<Mention> names(ShellScript.Step step) {
    return Stream.concat(
        variables(step),
        step.command().words().stream()
            .filter(word -> word.span().length() == word.text().length())
            .flatMap(
                word -> {
                  int offset = word.span().start() + step.offset();
                  return word.text().startsWith("--")
                      ? NameMentions.flags(word.text(), offset)
                      : Stream.concat(
                          NameMentions.scopedPackage(word.text(), offset),
                          ValueMentions.ports(word.text(), offset));
                }));
  }

  private static Stream<Mention> variables(ShellScript.Step step) {
    return Stream.concat(step.command().assignments().stream(), step.command().words().stream())
        .flatMap(
            word -> {
              Matcher name = VARIABLE.matcher(word.text());
              return name.lookingAt()
                  ? Stream.of(
                      new Mention(
                          new Span(0, name.end(1)).shift(word.span().start() + step.offset()),
                          new NameClaim(name.group(1))))
                  : Stream.empty();
            });
  }
}
