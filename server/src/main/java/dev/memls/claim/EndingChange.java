package dev.memls.claim;

import dev.memls.code.CodeVersion;
import dev.memls.code.CurrentCode;

/**
 * The code around the change that ended a claim.
 *
 * @param before the last version that proved it
 * @param after the next version
 */
public record EndingChange(CodeVersion before, CodeVersion after, CurrentCode now) {}
