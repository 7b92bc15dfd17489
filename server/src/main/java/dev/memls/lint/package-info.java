/** The rules. Each is one class that holds its check, its fixes and its documentation. */
@NullMarked
package dev.memls.lint;

import org.jspecify.annotations.NullMarked;
