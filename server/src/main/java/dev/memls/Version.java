package dev.memls;

import static java.util.Objects.requireNonNullElse;

/** The version of this build. */
public final class Version {
  private Version() {}

  public static String current() {
    return requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "development");
  }
}
