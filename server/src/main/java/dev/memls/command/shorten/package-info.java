/** The commands that make what agents load one text, and a shorter one. */
@NullMarked
package dev.memls.command.shorten;

import org.jspecify.annotations.NullMarked;
