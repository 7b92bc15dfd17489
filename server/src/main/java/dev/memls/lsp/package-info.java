/**
 * The language server: protocol, threads and presentation. What it says comes from the layers
 * above.
 */
@NullMarked
package dev.memls.lsp;

import org.jspecify.annotations.NullMarked;
