/** What a passage says of the code, one class for each kind. */
@NullMarked
package dev.memls.claim;

import org.jspecify.annotations.NullMarked;
