/** The file that records which passages were verified, and by what. */
@NullMarked
package dev.memls.memory.ledger;

import org.jspecify.annotations.NullMarked;
