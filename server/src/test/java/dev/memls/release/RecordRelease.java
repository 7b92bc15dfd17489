package dev.memls.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Freezes a release. {@code .ci/record-release.sh} runs it with a name and a checkout. */
final class RecordRelease {
  private RecordRelease() {}

  public static void main(String[] args) throws IOException {
    var release = new Release(args[0]);
    var build = new Build(Path.of(args[1]));
    if (Files.exists(release.folder())) {
      throw new IllegalArgumentException(release.folder() + " exists. A release is frozen once.");
    }
    Facts facts = Facts.of(build);
    Files.createDirectories(release.folder());
    Files.write(
        release.interfaceFile(), facts.lines().stream().filter(new Manual(build)::shows).toList());
    for (Sample sample : Sample.values()) {
      StoredFiles.freeze(SampleWriter.write(build, sample), release.folderOf(sample));
    }
  }
}
