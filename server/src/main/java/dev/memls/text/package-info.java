/** Decoding, lines, positions and edits. Offsets and columns count UTF-16 units, as LSP does. */
@NullMarked
package dev.memls.text;

import org.jspecify.annotations.NullMarked;
