/** Reads the lists of a memory file, and adds to them in their own style. */
@NullMarked
package dev.memls.mention.list;

import org.jspecify.annotations.NullMarked;
