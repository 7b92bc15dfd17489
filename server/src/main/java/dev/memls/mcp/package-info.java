/** The commands as tools of the Model Context Protocol. */
@NullMarked
package dev.memls.mcp;

import org.jspecify.annotations.NullMarked;
