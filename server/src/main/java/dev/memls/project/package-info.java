/** A project: its root, settings and store, which files are memory, and snapshots of them all. */
@NullMarked
package dev.memls.project;

import org.jspecify.annotations.NullMarked;
