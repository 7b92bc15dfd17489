/** What memls needs of the machine that it runs on: folders, JSON, a log, failures and limits. */
@NullMarked
package dev.memls.platform;

import org.jspecify.annotations.NullMarked;
