/** Whether the words around a mention excuse it from being true now. It reads no code. */
@NullMarked
package dev.memls.wording;

import org.jspecify.annotations.NullMarked;
