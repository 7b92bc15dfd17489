package dev.memls.secret;

import java.util.regex.Pattern;

/** Tells a value that stands in for a secret from a real one. */
final class Placeholders {
  private static final Pattern FILLER =
      Pattern.compile(
          "(?i)example|placeholder|redacted|change-?_?me|your[-_]|[-_]here\\b|dummy|([x0*•#])\\1{5}|\\.\\.\\.|…|\\*\\*\\*|•");

  /**
   * What says that the reader supplies the value, only repeats its name, or is a keyword or a stock
   * account. Other samples are not listed: they are found, and {@link Doubt} knows them.
   */
  private static final Pattern STAND_IN =
      Pattern.compile(
          "(?i)(?:^|[-_.])(?:todo|tbd|xxx+|insert|replace|change|enter)(?:[-_.]|$)"
              + "|^(?:(?:your|my)(?:[-_](?:[a-z]{1,12}+[-_]){0,3})?)?(?:pass(?:word|wd|phrase)?|pwd|pw|secret|token|key)$"
              + "|^(?:true|false|null|none|nil|undefined|string|required|optional|postgres|root|admin|guest|user|x-oauth-basic|n/a)$");

  /** A reference to where the value is kept, such as a variable. */
  private static final Pattern REFERENCE =
      Pattern.compile(
          String.join(
              "|",
              "^[%<{\\[(~/\\\\]|\\$[{(]|\\{\\{|#\\{", // a template
              "^[$@][\\w:./>-]*+$|^--[a-z]++(?:-[a-z0-9]++)++$|^[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++){1,12}$", // a variable
              "^[$@]?[A-Za-z_.:>-]++[(\\[<]|^[a-z][a-z0-9_.]*+\\((?:[a-z]\\w*+\\(|[a-z_]++\\)?$)", // a call or annotation
              "^[A-Za-z_]\\w{0,40}+(?:(?:\\??\\.#?|::|->)[A-Za-z_]\\w{0,40}+){1,8}(?:!?$|\\()", // a
              // member
              "^\\.{1,2}/|^[a-z0-9_.-]++(?:/[a-z0-9_.-]++){1,12}$", // a path
              "^[\\w./-]{1,200}\\.[a-z]{1,5}(?::|#L)\\d", // a citation
              "://|^arn:|^(?:env|vault|secrets?|ssm|file):")); // an address

  private Placeholders() {}

  /** Whether a value in a provider's token format is obvious filler. */
  static boolean isFiller(String value) {
    return FILLER.matcher(value).find();
  }

  /** Whether a value that only its name marks as a secret is a placeholder. */
  static boolean isStandIn(String value) {
    return isFiller(value) || STAND_IN.matcher(value).find() || REFERENCE.matcher(value).find();
  }
}
