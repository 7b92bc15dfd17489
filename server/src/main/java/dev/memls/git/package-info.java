/**
 * What git knows: visible paths, old versions, renames and commits. It reads only, and runs
 * nothing.
 */
@NullMarked
package dev.memls.git;

import org.jspecify.annotations.NullMarked;
