/** Resolves the few merge conflicts that are safe on their face. It reads and writes no file. */
@NullMarked
package dev.memls.change.merge;

import org.jspecify.annotations.NullMarked;
