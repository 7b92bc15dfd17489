/** Takes one archived change back out of a file that has changed since. */
@NullMarked
package dev.memls.change.undo;

import org.jspecify.annotations.NullMarked;
