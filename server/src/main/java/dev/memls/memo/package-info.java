/** The ways to remember a result: once, while recently used, while its inputs hold, and on disk. */
@NullMarked
package dev.memls.memo;

import org.jspecify.annotations.NullMarked;
