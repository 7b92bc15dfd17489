package dev.memls.memory;

/** What a file is for. */
public record Role(Format format, Owner owner) {
  public static final Role PROSE = new Role(Format.PROSE, Owner.OTHER);
}
