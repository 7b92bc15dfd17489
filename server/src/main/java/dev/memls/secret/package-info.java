/** Finds and masks secrets in any text. */
@NullMarked
package dev.memls.secret;

import org.jspecify.annotations.NullMarked;
