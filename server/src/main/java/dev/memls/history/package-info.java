/** When a statement was written, and which commit ended it. */
@NullMarked
package dev.memls.history;

import org.jspecify.annotations.NullMarked;
