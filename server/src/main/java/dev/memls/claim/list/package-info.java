/** The sets in the code that a list may name all of. */
@NullMarked
package dev.memls.claim.list;

import org.jspecify.annotations.NullMarked;
