/**
 * What memory files say: entries, tags and citations. Nothing here does I/O, and reading never
 * fails.
 */
@NullMarked
package dev.memls.memory;

import org.jspecify.annotations.NullMarked;
