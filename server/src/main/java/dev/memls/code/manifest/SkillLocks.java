package dev.memls.code.manifest;

import dev.memls.code.manifest.read.Data;
import dev.memls.code.manifest.read.DataParser;
import dev.memls.memo.Cache;
import dev.memls.project.Disk;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the lock files of skill installers say. An update would undo any edit to their skills. */
public final class SkillLocks {
  private static final List<String> NAMES =
      List.of(
          "skills-lock.json",
          "skills-lock.yaml",
          "skill-lock.json",
          ".skill-lock.json",
          ".skills-lock.json",
          "skills.lock",
          "skills.lock.json",
          "skills.lock.yaml",
          "agents.lock",
          "apm.lock",
          "apm.lock.yaml",
          "boost.json",
          ".clawhub/lock.json",
          ".clawdhub/lock.json");

  /** A lock file may lie here and cover the skills of every agent in the folder above. */
  private static final String SHARED_FOLDER = ".agents";

  private static final Pattern OWN_SOURCE = Pattern.compile("local$|path$|path:|file:|\\.");

  private final Cache<String, List<Data>> byFolder = new Cache<>();

  private SkillLocks() {}

  /** Whether a file is part of a skill that came from elsewhere. */
  public static boolean isInstalled(Disk disk, String path) {
    int skills = ("/" + path).indexOf("/skills/");
    if (skills < 0) {
      return false;
    }
    SkillLocks locks = disk.derived().get(SkillLocks.class, SkillLocks::new);
    List<String> names =
        Stream.of(PathText.folder(path.substring(skills + "skills/".length())).split("/", -1))
            .map(SkillLocks::folderName)
            .filter(name -> !name.isEmpty())
            .toList();
    return PathText.foldersDownTo(PathText.folder(PathText.folder(path))).stream()
        .anyMatch(
            folder ->
                locks.in(disk, folder).stream()
                    .anyMatch(lock -> lists(lock, names) || deployed(lock, folder, path)));
  }

  private List<Data> in(Disk disk, String folder) {
    return byFolder.get(
        folder,
        () ->
            Stream.of(folder, PathText.join(folder, SHARED_FOLDER))
                .flatMap(place -> NAMES.stream().map(name -> PathText.join(place, name)))
                .flatMap(path -> disk.source(path).text().stream())
                .map(SkillLocks::parse)
                .toList());
  }

  /** A name that ends in ".lock" does not tell the format. */
  private static Data parse(String text) {
    return Stream.of("lock.json", "lock.toml", "lock.yaml")
        .map(format -> DataParser.parse(format, text))
        .filter(Data::exists)
        .findFirst()
        .orElse(Data.NONE);
  }

  /** Most installers keep a table of skills by name, or a list of them. */
  private static boolean lists(Data lock, List<String> names) {
    return lock.get("skills").children().stream()
        .filter(skill -> names.contains(folderName(name(skill))))
        .anyMatch(skill -> !isOwn(skill));
  }

  /** APM lists the files of each package. */
  private static boolean deployed(Data lock, String folder, String path) {
    return lock.get("dependencies").children().stream()
        .filter(dependency -> !isOwn(dependency))
        .flatMap(dependency -> dependency.get("deployed_files").texts().stream())
        .anyMatch(file -> PathText.isWithin(path, PathText.join(folder, file)));
  }

  private static String name(Data skill) {
    return skill.name().isEmpty()
        ? skill.get("name").or(skill.get("id")).or(skill).text()
        : skill.name();
  }

  /** Installers drop the owner, and spell the rest in lower case with hyphens. */
  private static String folderName(String skill) {
    return PathText.name(skill).toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]++", "-");
  }

  private static boolean isOwn(Data entry) {
    Data source = entry.get("sourceType").or(entry.get("source", "type")).or(entry.get("source"));
    return OWN_SOURCE.matcher(source.text()).lookingAt();
  }
}
