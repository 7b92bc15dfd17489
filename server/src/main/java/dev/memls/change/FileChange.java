package dev.memls.change;

import org.jspecify.annotations.Nullable;

/** One file before and after. A side is null where the file is not there. */
public record FileChange(String path, @Nullable String before, @Nullable String after) {}
