/** What of memory someone has verified, and what is most worth a look. */
@NullMarked
package dev.memls.audit;

import org.jspecify.annotations.NullMarked;
