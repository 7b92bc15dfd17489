/** Turns a citation into a status: finds the cited code, its baseline, and where it went. */
@NullMarked
package dev.memls.evidence;

import org.jspecify.annotations.NullMarked;
