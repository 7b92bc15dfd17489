/** The command line. */
@NullMarked
package dev.memls.cli;

import org.jspecify.annotations.NullMarked;
