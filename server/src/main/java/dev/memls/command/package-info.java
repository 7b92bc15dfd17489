/**
 * One class for each use case: an options record in, a result record out. Every front end runs
 * these.
 */
@NullMarked
package dev.memls.command;

import org.jspecify.annotations.NullMarked;
