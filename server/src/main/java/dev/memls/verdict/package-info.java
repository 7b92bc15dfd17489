/** Judges citations and claims. Rules, reviews, hovers and hooks read only its verdicts. */
@NullMarked
package dev.memls.verdict;

import org.jspecify.annotations.NullMarked;
