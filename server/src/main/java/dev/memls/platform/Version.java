package dev.memls.platform;

import static java.util.Objects.requireNonNullElse;

import java.io.File;

/** The version of this build. */
public final class Version {
  private Version() {}

  public static String current() {
    return requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "development");
  }

  /** Another for each build, also between two releases. */
  public static String build() {
    String code = System.getProperty("java.class.path").split(File.pathSeparator, 2)[0];
    return current() + " " + new File(code).lastModified();
  }
}
