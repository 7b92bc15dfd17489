package dev.memls.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeTrialTest {
  @TempDir Path folder;

  /** Ends as a process does that native code takes down. */
  static final class Crash {
    private Crash() {}

    public static void main(String[] args) {
      Runtime.getRuntime().halt(134);
    }
  }

  @Test
  void aCrashFailsTheTrialAndLeavesThisProcessAlone() throws IOException {
    assertThat(NativeTrial.passes(Crash.class, folder)).isFalse();
    assertThat(NativeTrial.passes(Crash.class, folder)).isFalse();

    try (var kept = Files.list(folder)) {
      assertThat(kept.map(Path::toString)).singleElement().asString().endsWith(".failed");
    }
  }

  @Test
  void theModelPassesIt() {
    assertThat(NativeTrial.passes(Embedder.class, folder)).isTrue();
  }
}
