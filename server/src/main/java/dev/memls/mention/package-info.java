/** Reads what a passage may claim, and finds what its paths mean. */
@NullMarked
package dev.memls.mention;

import org.jspecify.annotations.NullMarked;
