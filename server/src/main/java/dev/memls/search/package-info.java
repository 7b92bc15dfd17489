/** Finds facts: by tags, by words and by meaning. */
@NullMarked
package dev.memls.search;

import org.jspecify.annotations.NullMarked;
