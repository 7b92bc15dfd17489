/** Follows cited lines and declarations from the text that they were written against. */
@NullMarked
package dev.memls.claim.citation;

import org.jspecify.annotations.NullMarked;
