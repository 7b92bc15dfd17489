package dev.memls.mention;

import dev.memls.claim.FlagClaim;
import dev.memls.claim.MemberClaim;
import dev.memls.claim.ModuleClaim;
import dev.memls.claim.NameClaim;
import dev.memls.claim.RouteClaim;
import dev.memls.code.CodeFiles;
import dev.memls.text.ProsePattern;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds names, flags and routes: between backticks, and in prose where their spelling gives them
 * away.
 */
final class NameMentions {
  private static final String NAME = "[\\p{L}_][\\p{L}\\d_]*+(?:-[\\p{L}\\d_]++)*+";

  /** A name or a chain of them, with any sigil, keyword, arguments, type parameters or value. */
  private static final Pattern CODE =
      Pattern.compile(
          "(?:(?:await|new|class|def|func|fn|function|export|struct|interface|type) )?(?:[@$.:<&]|\\$\\{|#\\[)?("
              + NAME
              + "(?:(?:\\(\\))?(?:\\.|::|#|->)"
              + NAME
              + ")*+)[!?]?(?:/\\d|[(<\\[].*|\\s?=.*|: .*| ?/?>|[}\\]:])?",
          Pattern.DOTALL);

  private static final Pattern STEP = Pattern.compile(NAME);
  private static final ProsePattern BARE =
      new ProsePattern(
          "(?<![\\w/.:@#$=<{\\\\-])(?:[A-Za-z][A-Za-z\\d]*+(?:_[A-Za-z\\d]++)++|[a-z]{2,}+(?:[A-Z][a-z\\d]++)++|(?:[A-Z][a-z\\d]++){2,}+|[A-Za-z]\\w*+(?=\\(\\)))(?![\\w/*-]|\\.\\w)");
  private static final ProsePattern FLAG =
      new ProsePattern("(?<![\\w-])--[a-z][a-z\\d]++(?:-[a-z\\d]++)*+(?![\\w*-])", "--");
  private static final Pattern ROUTE =
      Pattern.compile(
          "(?:(?:GET|POST|PUT|PATCH|DELETE) )?(/[\\w-]++(?:/[\\w:{}<>-]++)*+)/?(?:\\?.*)?");
  private static final ProsePattern BARE_ROUTE =
      new ProsePattern(
          "\\b(?:GET|POST|PUT|PATCH|DELETE)[ |]++(/[\\w-]++(?:/[\\w:{}<>-]++)*+)",
          "GET",
          "POST",
          "PUT",
          "PATCH",
          "DELETE");
  private static final Pattern SCOPED = Pattern.compile("(@[a-z][\\w.-]*+/[\\w-]++)(?:@.*)?");
  private static final Pattern TYPE = Pattern.compile("[A-Z]++[a-z]\\w*+");
  private static final Pattern MODULE = Pattern.compile("[a-z_][a-z\\d_]++(?:\\.[a-z_]\\w++)++");
  private static final Pattern KEY =
      Pattern.compile(
          "(?:Page|Arrow)(?:Up|Down|Left|Right)|Pg(?:Up|Dn|Down)|(?:Caps|Num|Scroll)Lock|Back(?:space|[Tt]ab)|Escape|Enter|Shift|Ctrl");
  private static final int SHORTEST = 3;

  private NameMentions() {}

  static Stream<Mention> in(Passage passage) {
    String text = passage.text();
    var found = new ArrayList<Mention>();
    for (Span code : passage.entry().codeSpans()) {
      inCode(passage.entry().source(code), code.start()).forEach(found::add);
    }
    bare(text, passage.start()).filter(name -> !passage.isCode(name.span())).forEach(found::add);
    BARE_ROUTE
        .in(text)
        .forEach(
            route ->
                found.add(new Mention(passage.span(route, 1), new RouteClaim(route.group(1)))));

    return Stream.concat(found.stream(), flags(text, passage.start()));
  }

  static Stream<Mention> bare(String text, int offset) {
    return BARE.in(text)
        .filter(name -> !KEY.matcher(name.group()).matches())
        .map(name -> new Mention(Span.of(name, 0).shift(offset), new NameClaim(name.group())));
  }

  static Stream<Mention> flags(String text, int offset) {
    return FLAG.in(text)
        .map(flag -> new Mention(Span.of(flag, 0).shift(offset), new FlagClaim(flag.group())));
  }

  /** As in {@code @acme/ui} or {@code @acme/ui@latest}. */
  static Stream<Mention> scopedPackage(String word, int offset) {
    Matcher name = SCOPED.matcher(word);
    return name.matches()
        ? Stream.of(new Mention(Span.of(name, 1).shift(offset), new NameClaim(name.group(1))))
        : Stream.empty();
  }

  /** Each step of {@code a.b.c} is a claim of its own. */
  private static Stream<Mention> inCode(String code, int offset) {
    Matcher route = ROUTE.matcher(code);
    if (route.matches()) {
      return Stream.of(
          new Mention(Span.of(route, 1).shift(offset), new RouteClaim(route.group(1))));
    }
    Matcher chain = CODE.matcher(code);
    if (!chain.matches() || isFileName(code) || KEY.matcher(code).matches()) {
      return scopedPackage(code, offset);
    }
    var found = new ArrayList<Mention>();
    module(chain.group(1), Span.of(chain, 1).shift(offset)).forEach(found::add);
    String owner = "";
    for (MatchResult step :
        STEP.matcher(code).region(chain.start(1), chain.end(1)).results().toList()) {
      var name = new NameClaim(step.group());
      if (step.group().length() >= SHORTEST) {
        found.add(
            new Mention(
                Span.of(step, 0).shift(offset),
                TYPE.matcher(owner).matches()
                    ? List.of(new MemberClaim(owner, step.group()), name)
                    : List.of(name)));
      }
      owner = step.group();
    }
    return found.stream();
  }

  static Stream<Mention> module(String dotted, Span span) {
    return MODULE.matcher(dotted).matches()
        ? Stream.of(new Mention(span, new ModuleClaim(dotted)))
        : Stream.empty();
  }

  private static boolean isFileName(String code) {
    String name = code.replaceFirst("(?:#|::?).*", "");
    return CodeFiles.isSource("a" + name)
        || !CodeFiles.isCode("a" + name)
        || name.matches(".*\\.(?:com|org|net|io|dev)");
  }
}
