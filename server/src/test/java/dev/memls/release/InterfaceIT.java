package dev.memls.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A program written against a release keeps working. See CONTRIBUTING.md. */
class InterfaceIT {
  /** The one sort of fact that may go and must not come. */
  private static final Pattern REQUIREMENT = Pattern.compile("(mcp tool \\S+) requires \\S+");

  private static List<String> current;

  @BeforeAll
  static void readTheCurrentInterface() {
    current = Facts.of(Build.CURRENT).lines();
  }

  @ParameterizedTest
  @MethodSource("dev.memls.release.Release#all")
  void nothingWasRemovedOrRenamed(Release release) {
    List<String> lost =
        release.facts().stream()
            .filter(fact -> requiringTool(fact).isEmpty() && !current.contains(fact))
            .toList();
    assertThat(lost).as("facts of %s that no longer hold", release.interfaceFile()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("dev.memls.release.Release#all")
  void noReleasedToolRequiresMore(Release release) {
    List<String> released = release.facts();
    List<String> added =
        current.stream()
            .filter(fact -> requiringTool(fact).filter(released::contains).isPresent())
            .filter(fact -> !released.contains(fact))
            .toList();
    assertThat(added).as("properties that %s did not require", release.name()).isEmpty();
  }

  private static Optional<String> requiringTool(String fact) {
    Matcher requirement = REQUIREMENT.matcher(fact);
    return requirement.matches() ? Optional.of(requirement.group(1)) : Optional.empty();
  }
}
