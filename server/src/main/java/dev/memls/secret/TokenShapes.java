package dev.memls.secret;

import dev.memls.memo.Lazy;
import dev.memls.text.Span;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tokens that their providers give a recognisable prefix and length. */
final class TokenShapes {
  /** The length of the shortest token, so text without a run this long can be skipped. */
  private static final int SHORTEST = 15;

  private static final int PAIR_HASHES = 2048;

  private static final String JWT = "JSON Web Token";

  /**
   * In the patterns below, {@code §} is a letter or digit and {@code ¶} also {@code _} or {@code
   * -}.
   */
  private static final List<Shape> SHAPES =
      List.of(
          shape("1Password service account token", "ops_eyJ", "[A-Za-z0-9+/_-]{40,}+=*+"),
          shape("Adobe client secret", "p8e-", "¶{32}"),
          shape("age secret key", "AGE-SECRET-KEY-1", "[A-Z0-9]{58}"),
          shape("Airtable token", "pat", "§{14}\\.[0-9a-f]{64}"),
          shape("Alibaba Cloud access key", "LTAI", "§{12,20}"),
          shape("Anthropic key", "sk-ant-", "¶{24,}+"),
          shape("Atlassian token", "ATATT3", "[A-Za-z0-9_=-]{40,}+"),
          shape("AWS access key", "AKIA", "[A-Z0-9]{16}"),
          shape("AWS temporary access key", "ASIA", "[A-Z0-9]{16}"),
          shape("AWS Bedrock key", "ABSK", "[A-Za-z0-9+/]{100,}+=*+"),
          infix("Azure client secret", "Q~", "[A-Za-z0-9_~.]{3}\\dQ~[A-Za-z0-9_~.-]{31,34}"),
          shape("Brevo key", "xkeysib-", "[0-9a-f]{64}-§{16}"),
          shape("Buildkite token", "bkua_", "§{40,}+"),
          shape("CircleCI token", "CCIPAT_", "§{20,24}_[0-9a-f]{40}"),
          shape("Clojars token", "CLOJARS_", "§{60}"),
          shape("Databricks token", "dapi", "[0-9a-f]{32}(?:-\\d)?"),
          shape("DigitalOcean token", "do", "[opr]_v1_[0-9a-f]{64}"),
          infix(
              "Discord webhook",
              "/api/webhooks/",
              "https://discord(?:app)?\\.com/api/webhooks/\\d{15,22}/¶{60,}+"),
          shape("Docker Hub token", "dckr_", "[po]at_¶{27,}+"),
          shape("Doppler token", "dp.", "(?:pt|st|sa|ct)\\.(?:[a-z0-9_-]{2,35}\\.)?§{40,44}"),
          shape("Duffel token", "duffel_", "(?:live|test)_¶{43}"),
          shape("Dynatrace token", "dt0", "[a-z]\\d\\d\\.§{24}\\.§{64}"),
          shape("EasyPost key", "EZ", "[AT]K§{54}"),
          shape("Figma token", "figd_", "¶{38,}+"),
          shape("Fly.io token", "fo1_", "¶{43}"),
          shape("GitHub token", "gh", "[pousr]_§{20,}+"),
          shape("GitHub token", "github_pat_", "\\w{40,}+"),
          shape(
              "GitLab token",
              "gl",
              "(?:pat|dt|rt|ptt|cbt|ft|oas|soat|imt|agent|ffct)-¶{20,}+(?:\\.[0-9a-z]{2}(?=\\.))?(?:\\.[0-9a-z]{9})?"),
          shape("Google API key", "AIza", "¶{35}"),
          shape("Google OAuth client secret", "GOCSPX-", "¶{28}"),
          shape("Google OAuth token", "ya29.", "¶{30,}+"),
          shape("Grafana token", "glsa_", "§{32}_\\p{XDigit}{8}"),
          shape("Grafana Cloud token", "glc_", "[A-Za-z0-9+/]{32,}+=*+"),
          shape("Groq key", "gsk_", "§{48,}+"),
          shape("HashiCorp Vault token", "hv", "[sbr]\\.¶{24,}+"),
          infix("HCP Terraform token", ".atlasv1.", "§{14}\\.atlasv1\\.¶{60,}+"),
          shape("Heroku key", "HRKU-", "¶{36,}+"),
          shape("Hugging Face token", "hf_", "§{34,}+"),
          shape("JFrog key", "AKCp", "§{69}"),
          shape(JWT, "eyJ", "¶{8,}+\\.ey¶{8,}+\\.¶{10,}+"),
          shape("LangSmith key", "lsv2_", "(?:pt|sk)_[0-9a-f]{32}_[0-9a-f]{10}"),
          shape("Linear key", "lin_api_", "§{40}"),
          infix("Mailchimp key", "-us", "[0-9a-f]{32}-us\\d{1,2}"),
          shape("Mailgun key", "key-", "[0-9a-f]{32}"),
          shape("Netlify token", "nfp_", "§{36}"),
          shape("New Relic key", "NRAK-", "§{27}"),
          shape("Notion token", "ntn_", "§{46}"),
          shape("npm token", "npm_", "§{36}"),
          shape("NuGet key", "oy2", "[a-z0-9]{43}"),
          shape("OpenRouter key", "sk-or-v1-", "[0-9a-f]{64}"),
          shape("OpenAI key", "sk-", "(?:(?:proj|svcacct|admin)-¶{20,}+|§{32,}+)"),
          shape("Perplexity key", "pplx-", "§{48}"),
          shape("PlanetScale token", "pscale_", "(?:tkn|pw|oauth)_¶{32,}+"),
          shape("Postman key", "PMAK-", "\\p{XDigit}{24}-\\p{XDigit}{34}"),
          shape("Prefect key", "pnu_", "§{36}"),
          shape("Pulumi token", "pul-", "[0-9a-f]{40}"),
          shape("PyPI token", "pypi-AgE", "¶{50,}+"),
          shape("Replicate token", "r8_", "§{37}"),
          shape("RubyGems key", "rubygems_", "[0-9a-f]{48}"),
          shape("SendGrid key", "SG.", "¶{22}\\.¶{43}"),
          shape("Sentry token", "sntry", "[su]_[A-Za-z0-9+/=_]{60,}+"),
          shape("Shippo token", "shippo_", "(?:live|test)_\\p{XDigit}{40}"),
          shape("Shopify token", "shp", "(?:at|ca|pa|ss)_\\p{XDigit}{32}"),
          shape("Slack token", "xox", "[abeprs]-(?=¶{0,40}\\d)¶{10,}+"),
          shape("Slack app token", "xapp-", "\\d-¶{20,}+"),
          shape(
              "Slack webhook",
              "https://hooks.slack.com/",
              "(?:services|workflows|triggers)/[A-Za-z0-9/]{40,}+"),
          shape("SonarQube token", "sq", "[apu]_[0-9a-f]{40}"),
          shape("Sourcegraph token", "sgp_", "(?:(?:\\p{XDigit}{16}|local)_)?\\p{XDigit}{40}"),
          shape("Square token", "sq0", "(?:atp|csp)-¶{22,}+"),
          shape("Stripe key", "sk_", "(?:live|test)_§{16,}+"),
          shape("Stripe restricted key", "rk_", "(?:live|test)_§{16,}+"),
          shape("Stripe webhook secret", "whsec_", "[A-Za-z0-9+/]{24,}+=*+"),
          shape("Supabase token", "sbp_", "[0-9a-f]{40}"),
          shape("Supabase secret key", "sb_secret_", "¶{24,}+"),
          shape("Tailscale key", "tskey-", "[a-z]{3,8}-§{8,}+-§{20,}+"),
          infix("Telegram bot token", ":AA", "(?:bot)?\\d{8,10}:AA¶{33}"),
          shape("Twilio key", "SK", "[0-9a-f]{32}"),
          shape("xAI key", "xai-", "§{60,}+"));

  private record Shape(String label, String cue, Lazy<Pattern> pattern) {
    /** Anyone can issue a JSON Web Token, a mock or a test too. */
    Secret.Sign sign() {
      return label.equals(JWT) ? Secret.Sign.CONTEXT : Secret.Sign.FORMAT;
    }
  }

  private TokenShapes() {}

  private static Shape shape(String label, String prefix, String rest) {
    return infix(label, prefix, Pattern.quote(prefix) + rest);
  }

  /** A shape whose fixed text, the {@code cue}, may stand anywhere in it. */
  private static Shape infix(String label, String cue, String regex) {
    return new Shape(
        label,
        cue,
        new Lazy<>(
            () ->
                Pattern.compile(
                    "(?<![A-Za-z0-9])(?<![A-Za-z0-9]-)"
                        + regex.replace("§", "[A-Za-z0-9]").replace("¶", "[A-Za-z0-9_-]")
                        + "(?![A-Za-z0-9])")));
  }

  static void find(String text, List<Secret> found) {
    if (!hasLongRun(text)) {
      return;
    }
    BitSet pairs = pairsIn(text);
    for (Shape shape : SHAPES) {
      if (pairs.get(pair(shape.cue, 0)) && text.contains(shape.cue)) {
        for (Matcher match = shape.pattern.get().matcher(text); match.find(); ) {
          if (!Placeholders.isFiller(match.group())) {
            found.add(new Secret(Span.of(match, 0), shape.label, shape.sign()));
          }
        }
      }
    }
  }

  /** Hashes of each two characters in a row. One pass rules out most cues. */
  private static BitSet pairsIn(String text) {
    var pairs = new BitSet(PAIR_HASHES);
    for (int i = 0; i + 1 < text.length(); i++) {
      pairs.set(pair(text, i));
    }
    return pairs;
  }

  private static int pair(String text, int at) {
    return (text.charAt(at) * 37 + text.charAt(at + 1)) % PAIR_HASHES;
  }

  /** Whether the text has enough token characters in a row to hold any token. */
  private static boolean hasLongRun(String text) {
    int run = 0;
    for (int i = 0; i < text.length() && run < SHORTEST; i++) {
      char c = text.charAt(i);
      run = c > ' ' && c < 0x7f && c != '`' && c != ':' && c != '[' && c != ']' ? run + 1 : 0;
    }
    return run >= SHORTEST;
  }
}
