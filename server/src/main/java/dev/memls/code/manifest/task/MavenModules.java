package dev.memls.code.manifest.task;

import dev.memls.code.manifest.read.Data;
import dev.memls.code.manifest.read.ManifestReader;
import dev.memls.code.manifest.read.PomParents;
import dev.memls.code.manifest.task.Invocation.Argument;
import dev.memls.code.manifest.task.Invocation.Options;
import dev.memls.code.manifest.task.TaskUse.Kind;
import dev.memls.code.manifest.task.TaskUse.Selector;
import dev.memls.text.PathText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The modules and profiles of a Maven build. */
final class MavenModules implements Runner {
  static final Runner RUNNER = new MavenModules();

  private static final List<String> FILES = List.of("pom.xml");
  private static final Map<String, Kind> NAMING =
      Map.of(
          "-pl",
          Kind.MODULE,
          "--projects",
          Kind.MODULE,
          "-rf",
          Kind.MODULE,
          "--resume-from",
          Kind.MODULE,
          "-P",
          Kind.PROFILE,
          "--activate-profiles",
          Kind.PROFILE);
  private static final Options OPTIONS =
      new Options(Map.of("-f", Selector.FILE, "--file", Selector.FILE), NAMING.keySet(), Map.of());

  /** An item of a list, without the sign that turns it on or off. */
  private static final Pattern ITEM = Pattern.compile("[^,!+-][^,]*+");

  private static final Set<String> FAILURE_FLAGS = Set.of("-fae", "-ff", "-fn");

  @Override
  public List<String> manifestNames() {
    return FILES;
  }

  @Override
  public List<TaskUse> uses(Invocation command) {
    List<Argument> arguments =
        command.arguments(OPTIONS).stream()
            .filter(argument -> !FAILURE_FLAGS.contains(command.words().get(argument.word())))
            .toList();
    var uses = new ArrayList<TaskUse>();
    for (Argument argument : arguments) {
      Kind kind = NAMING.get(argument.option());
      if (kind != null) {
        argument
            .parts(ITEM)
            .forEach(name -> uses.add(command.use(name, kind, OPTIONS.selectors(arguments))));
      }
    }
    return uses;
  }

  @Override
  public void collect(TaskUse use, String folder, ManifestReader reader, Definitions found) {
    String top = pomAt(use.file(folder).orElse(folder));
    if (!reader.has(top)) {
      if (use.has(Selector.FILE)) {
        reader.markIncomplete();
      }
      return;
    }
    found.addManifest(top);
    for (String above :
        use.kind() == Kind.PROFILE
            ? ManifestReader.upFrom(PathText.folder(top))
            : List.<String>of()) {
      String settings = PathText.join(above, ".mvn/settings.xml");
      reader
          .data(settings)
          .get("profiles")
          .all("profile")
          .forEach(
              profile -> found.add(Definition.of(profile.get("id").text(), settings, profile)));
    }
    var waiting = new ArrayDeque<>(List.of(top));
    var seen = new HashSet<>(waiting);
    while (!waiting.isEmpty()) {
      String path = waiting.remove();
      Data pom = reader.data(path);
      if (!pom.exists()) {
        reader.markIncomplete();
      } else if (use.kind() == Kind.MODULE) {
        addModule(path, pom, PathText.folder(top), found);
      } else {
        addProfiles(path, reader, found);
      }
      Stream.concat(Stream.of(pom), pom.get("profiles").all("profile"))
          .flatMap(part -> part.get("modules").or(part.get("subprojects")).texts().stream())
          .map(module -> pomAt(PathText.join(PathText.folder(path), module)))
          .filter(seen::add)
          .forEach(waiting::add);
    }
  }

  private static String pomAt(String path) {
    return path.endsWith(".xml") ? path : PathText.join(path, "pom.xml");
  }

  private static void addModule(String path, Data pom, String top, Definitions found) {
    Data artifact = pom.get("artifactId");
    String folder = PathText.relative(top, PathText.folder(path));
    var module = new Definition(folder, path, artifact.or(pom).line(), artifact.text());
    var byArtifact = new Definition(":" + artifact.text(), path, module.line(), folder);
    found.add(module);
    found.add(byArtifact);
    Stream.of("./" + folder, folder + "/", folder + "/pom.xml")
        .forEach(name -> found.addSpelling(name, module));
    found.addSpelling(
        pom.get("groupId").or(pom.get("parent", "groupId")).text() + byArtifact.name(), byArtifact);
  }

  private static void addProfiles(String path, ManifestReader reader, Definitions found) {
    Data outsideParent = Data.NONE;
    for (String each : PomParents.of(path, reader)) {
      for (Data profile : reader.data(each).get("profiles").all("profile").toList()) {
        Data id = profile.get("id");
        String body =
            profile
                .scalars()
                .filter(value -> !value.equals(id))
                .map(Data::text)
                .collect(Collectors.joining("\n"));
        found.add(new Definition(id.text(), each, id.or(profile).line(), body));
      }
      outsideParent = reader.data(each).get("parent", "artifactId");
    }
    if (outsideParent.text().equals("spring-boot-starter-parent")) {
      found.addPattern("native*", '*');
    } else if (outsideParent.exists()) {
      reader.markIncomplete();
    }
  }
}
