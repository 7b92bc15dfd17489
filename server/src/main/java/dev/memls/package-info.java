/** What every layer shares: failures, limits, JSON and the user's folders. */
@NullMarked
package dev.memls;

import org.jspecify.annotations.NullMarked;
