/** A planned change to files, its diff, and the one writer through which every change goes. */
@NullMarked
package dev.memls.change;

import org.jspecify.annotations.NullMarked;
