package dev.memls.code.manifest.dependency;

import dev.memls.code.manifest.read.Data;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A package or toolchain that a manifest names.
 *
 * @param spec its version as the manifest writes it; may be empty
 * @param resolved the same with properties, catalogs and workspace references filled in
 * @param line counted from 1
 */
public record Dependency(
    Ecosystem ecosystem, String name, String spec, String resolved, String path, int line) {
  static final String RUST_EDITION = "rust-edition";

  /** How a version in prose compares with a manifest's. */
  public enum Agreement {
    AGREES,
    DIFFERS,
    UNKNOWN
  }

  static Dependency of(Ecosystem ecosystem, String name, String spec, String path, int line) {
    return new Dependency(ecosystem, name, spec, spec, path, line);
  }

  static Dependency toolchain(String name, String spec, String path, int line) {
    return of(Ecosystem.TOOLCHAIN, name, spec, path, line);
  }

  /** The toolchain whose version is this value, if the manifest has the value. */
  static Stream<Dependency> toolchain(String name, String path, Data value) {
    return value.scalars().map(version -> toolchain(name, version.text(), path, version.line()));
  }

  Dependency resolvedAs(String version) {
    return new Dependency(ecosystem, name, spec, version, path, line);
  }

  Dependency asMinimum() {
    return resolvedAs(">=" + resolved);
  }

  public boolean isToolchain() {
    return ecosystem == Ecosystem.TOOLCHAIN;
  }

  /** The {@link DependencyNames#key keys} of the names that prose may call it by. */
  public Set<String> keys() {
    return DependencyNames.keys(this);
  }

  public boolean isNamed(String words) {
    return keys().contains(DependencyNames.key(words));
  }

  /** Compares a version such as {@code 18}, {@code v4} or {@code 3.10+} at its own precision. */
  public Agreement compare(String written) {
    return isComparable(written)
        ? Versions.compare(modern(written), modern(resolved))
        : Agreement.UNKNOWN;
  }

  /** What prose should say instead, in the same form: {@code 3.10+} may become {@code 3.11+}. */
  public Optional<String> corrected(String written) {
    return isComparable(written)
        ? Versions.corrected(modern(written), modern(resolved))
        : Optional.empty();
  }

  /** "Rust 2021" is an edition, and "Rust 1.80" a version. */
  private boolean isComparable(String written) {
    return !(name.equals("rust") || name.equals(RUST_EDITION))
        || name.equals(RUST_EDITION) == written.matches("\\D*+20\\d\\d\\D*+");
  }

  /** Java 1.8 is Java 8. */
  private String modern(String version) {
    return isToolchain() && name.equals("java")
        ? version.replaceFirst("^(\\D*+)1\\.(?=\\d)", "$1")
        : version;
  }
}
