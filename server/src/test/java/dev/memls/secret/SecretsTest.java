package dev.memls.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fakes;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  private static List<String> found(String text) {
    return Secrets.find(text).stream().map(secret -> secret.span().in(text)).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1Password | ops_eyJ{a250}
      Adobe | p8e-{l32}
      age | AGE-SECRET-KEY-1{u58}
      Airtable | pat{a14}.{h64}
      Alibaba | LTAI{a20}
      Anthropic | sk-ant-api03-{a93}AA
      Atlassian | ATATT3{a186}
      AWS | AKIA{u16}
      Azure | abc8Q~{a34}
      Brevo | xkeysib-{h64}-{a16}
      Buildkite | bkua_{h40}
      CircleCI | CCIPAT_{a22}_{h40}
      Clojars | CLOJARS_{h60}
      Databricks | dapi{h32}
      DigitalOcean | dop_v1_{h64}
      Discord | https://discord.com/api/webhooks/{d18}/{a68}
      Docker | dckr_pat_{a27}
      Doppler | dp.pt.{a43}
      Duffel | duffel_live_{a43}
      Dynatrace | dt0c01.{u24}.{u64}
      EasyPost | EZAK{a54}
      Figma | figd_{a40}
      Fly.io | fo1_{a43}
      GitHub | ghs_{a36}
      GitHub | github_pat_{a22}_{a59}
      GitLab | glpat-{a20}
      Google | AIza{a35}
      Google | GOCSPX-{a28}
      Grafana | glsa_{a32}_{h8}
      Groq | gsk_{a52}
      HashiCorp | hvs.{a90}
      HCP | {a14}.atlasv1.{a67}
      Heroku | HRKU-AA{a58}
      Hugging | hf_{a34}
      JFrog | AKCp{a69}
      JSON | eyJ{a20}.eyJ{a30}.{a43}
      LangSmith | lsv2_pt_{h32}_{h10}
      Linear | lin_api_{a40}
      Mailchimp | {h32}-us12
      Mailgun | key-{h32}
      Netlify | nfp_{a36}
      New Relic | NRAK-{u27}
      Notion | ntn_{d11}{a35}
      npm | npm_{a36}
      NuGet | oy2{l43}
      OpenAI | sk-proj-{a74}T3BlbkFJ{a74}
      OpenAI | sk-{a48}
      OpenRouter | sk-or-v1-{h64}
      Perplexity | pplx-{a48}
      PlanetScale | pscale_tkn_{a43}
      Postman | PMAK-{h24}-{h34}
      Prefect | pnu_{a36}
      Pulumi | pul-{h40}
      PyPI | pypi-AgEIcHlwaS5vcmc{a70}
      Replicate | r8_{a37}
      RubyGems | rubygems_{h48}
      SendGrid | SG.{a22}.{a43}
      Sentry | sntryu_{h64}
      Shippo | shippo_live_{h40}
      Shopify | shpat_{h32}
      Slack | xoxb-{d12}-{d13}-{a24}
      Slack | https://hooks.slack.com/services/T{u9}/B{u10}/{a24}
      SonarQube | squ_{h40}
      Sourcegraph | sgp_{h16}_{h40}
      Square | sq0atp-{a22}
      Stripe | sk_live_{a24}
      Supabase | sbp_{h40}
      Tailscale | tskey-auth-{a12}-{a32}
      Telegram | {d10}:AA{a33}
      Twilio | SK{h32}
      xAI | xai-{a80}
      """)
  void knowsEachProvidersShape(String provider, String template) {
    String token = Fakes.fill(template);
    String text = "Deploys use `" + token + "`.";
    assertThat(found(text)).containsExactly(token);
    assertThat(Secrets.find(text).get(0).label()).startsWith(provider);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://app:«{a12}»@db.internal/app",
        "redis://:«{a12}»@localhost",
        "postgres://shopfront:«shopfront»@db.internal/shop",
        "curl -u admin:«{a10}» https://example.com",
        "Authorization: Bearer «{a32}»",
        "Authorization: Basic «{a22}==»",
        "X-Api-Key: «{h32}»",
        "DB_PASSWORD=«sunshine»",
        "password = \"«sunshine»\"",
        "password: «hunter22»",
        "\"apiKey\": \"«{a20}»\",",
        "export API_TOKEN=«{h40}»",
        "aws_secret_access_key = «{a20}/{a19}»",
        "**Password:** «{a9}7!»",
        "https://example.com/?token=«{a24}»&page=2",
        "mysql --password «{a9}7»",
        "The staging password is «hunter2».",
        "password = \"«Zq81({a6}»\"",
        "password: \"«$Zq81{a6}!»\"",
        "password: \"«correct horse battery staple»\"",
        "mysql -u root -p«{a9}7» db",
        "sshpass -p «{a9}7» ssh a",
        "docker login -u a -p «{a9}7»",
        "<password>«{a9}7»</password>",
        "Cookie: a=b; session=«{a40}»",
        "Login: admin / password «{a9}7»",
        "the password for the admin user is `«{a9}7»`",
        "Our API key is «{a32}», for now.",
        "<!-- secret: «{a24}» -->",
        "const dbPassword =\n  \"«sunshine»\";",
        "API_TOKEN = (\n    \"«{a32}»\"\n)",
        "The staging password is\n  «{a9}7».",
        "The password was changed to «{a9}7».",
        "password：«{a9}7»",
        "DB_PASSWORD=«p4ss(word)9»",
        "postgres://app:«a8f(kq29xZ»@db/x",
        "password: «--xk9Fj2Lq»",
        "Grafana pass: «Xk9fj2Lq»",
        "user admin, pass: «{a9}7»",
        "Credentials: admin / «{a9}7».",
        "**Login:** `a@example.com` / `«{a9}7»`",
        "Credentials: `admin:«{a9}7»`",
        "https://«{h40}»@example.com/a/b",
        "| Admin password | `«{a9}7»` |",
        "| User | Password |\n|---|---|\n| bob | «{a9}7» |\n| eve | see the vault |"
      })
  void knowsASecretByWhatStandsBeforeIt(String marked) {
    String filled = Fakes.fill(marked);
    assertThat(found(filled.replaceAll("[«»]", "")))
        .containsExactly(filled.substring(filled.indexOf('«') + 1, filled.indexOf('»')));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "The token is refreshed hourly.",
        "Render pass: GBuffer2",
        "Login: email / OAuth2.0",
        "Credentials: keychain / 1Password",
        "| Reset password | `src/auth/Reset.tsx:10-20@1f3a9c2e` |",
        "| Password | PROJ-1234 |",
        "| password | `VARCHAR2(60)` |",
        "| Token |\n|---|\n| `color-primary-500-hover-background2` |",
        "The password is\n`src/auth.ts:10-20`",
        "Design token: --color-blue-500",
        "secret = base64(sha256(x))",
        "Token: 0x{h40}",
        "password:\n  \"minLength\": 8",
        "password:\n  sha256",
        "Login: src/auth2.ts / src/session2.ts",
        "Credentials: localhost:8080",
        "https://{h32}@o1.ingest.sentry.io/2",
        "| password | VARCHAR(255) |",
        "| Token | Value |\n|---|---|\n| color-blue-500 | #3b82f6 |",
        "| Test | Pass |\n|---|---|\n| login | 12of12x |",
        "The password is 1Password-managed.",
        "mysql -u root -p db",
        "mkdir -p build/out",
        "password: \"must be at least 8 long\"",
        "the password reset flow",
        "The password is stored in the vault.",
        "The password is bcrypt-hashed.",
        "The token is base64-encoded.",
        "The secret is 32-byte.",
        "password: required",
        "PASSWORD=$DB_PASSWORD",
        "token: ${{ secrets.TOKEN }}",
        "api_key = <your key>",
        "password=changeme",
        "postgres://shopfront:shopfront@localhost:5432/shop",
        "PASS: @patch(\"http.post\") covers it",
        "secret: process.env.SECRET",
        "API_KEY=your-api-key-here",
        "password = os.getenv(\"PW\")",
        "token: GITHUB_TOKEN",
        "max_tokens: 4096",
        "token = accessToken",
        "The password is `DB_PASSWORD`.",
        "password: string",
        "Tests pass: 1200 of 1200",
        "postgres://user:password@localhost/db",
        "postgres://app:${PW}@db",
        "http://localhost:8080/@me",
        "Authorization: Bearer <token>",
        "Bearer authentication",
        "ssh://git@example.com:22/a",
        "ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
        "Fixed in {h40}.",
        "The token is 3f2b8c1e-5a47-4d09-9c3e-7b1a2d6e8f40.",
        "`src/token.ts:4-6@1f3a9c2e`",
        "`bin/passwd:120-135`",
        "[topic:token] [area:password-reset]",
        "the task-{h32} job",
        "password: <redacted>",
        "secret_key: config/secrets.yml",
        "Token::from_str2",
        "token: 数据库里保存的是第2个版本的令牌内容"
      })
  void staysQuiet(String template) {
    assertThat(found(Fakes.fill(template))).isEmpty();
  }

  @Test
  void masksAWholePrivateKeyAndKeepsItsLines() {
    String key =
        Fakes.fill(
            "-----BEGIN RSA "
                + "PRIVATE KEY-----\n{a64}\n{a63}\nQ==\n-----END RSA "
                + "PRIVATE KEY-----");
    assertThat(Secrets.mask("Before\n" + key + "\nAfter"))
        .isEqualTo("Before\n" + key.replaceAll("[^\n]", "•") + "\nAfter");
  }

  @Test
  void whatWasRedactedIsNoSecret() {
    assertThat(
            found(
                Secrets.redact(
                    Fakes.fill("password={a9}1 and postgres://a:{a12}@db and " + Fakes.GITHUB))))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "redis-cli -h db -a % ping",
        "valkey-cli -a %",
        "az login -u ops -p %",
        "oc login -u ops -p '%'",
        "sqlcmd -U sa -P %",
        "mongosh -u app -p % shop",
        "ldapsearch -x -D cn=ops -w %",
        "mosquitto_pub -u ops -P %",
        "unzip -P % a.zip",
        "7z x -p% a.7z",
        "keytool -list -storepass %",
        "openssl rsa -passin pass:%",
        "smbclient //files/a -U ops%%",
        "sqlplus ops/%@orcl",
        "http -a ops:% example.org",
        "htpasswd -cb users ops %",
        "rabbitmqctl add_user ops %",
        "shopctl sync -u ops -p %"
      })
  void findsAPasswordAsAnArgument(String command) {
    String password = "Qv7plum" + "Kettle";
    assertThat(found("Run `" + command.replaceFirst("%(?!%)", password) + "`."))
        .containsExactly(password);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ssh -p 2222 ops@build.internal",
        "docker run -u 1000:1000 -p 8080:80 app",
        "mysql -u app -p shop",
        "psql -U app -p 5432 shop",
        "redis-cli -p 6379 -a $REDIS_PASSWORD",
        "sqlcmd -U sa -P <password>",
        "docker compose -u ops -p shop-v2 up",
        "cargo test -p shop_core2",
        "curl -H 'Authorization: Bearer eyJhbGciOiJIUzI1NiJ9...'",
        "Bearer eyJhbGciOiJIUzI1NiJ9…",
        "vault-cli show app-secret:CURRENTLABEL2",
        "--set-secrets DB=db-password:version12"
      })
  void passesOtherArgumentsAndWhatOnlyLooksLikeASecret(String text) {
    assertThat(found(text)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo % | docker login -u ci --password-stdin",
        "echo -n '%' | helm registry login -u ci --password-stdin r.internal",
        "printf '%s\\n' \"%\" \\\n  | gh auth login --with-token",
        "echo % | sudo -kS systemctl restart shop",
        "echo 'ops:%' | sudo chpasswd",
        "echo % | gpg --batch --passphrase-fd 0 -d a.gpg",
        "echo % | wrangler secret put DB",
        "echo % | kinit ops",
        "docker login -u ci --password-stdin <<< \"%\"",
        "cryptsetup open /dev/sdb1 data <<EOF\n%\nEOF"
      })
  void findsAPasswordFedToAProgram(String command) {
    String password = "Qv7plum" + "Kettle";
    assertThat(found("Run `" + command.replaceFirst("%(?!s)", password) + "`."))
        .containsExactly(password);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo yes | apt-get install jq",
        "echo $TOKEN | docker login -u ci --password-stdin",
        "echo \"${{ secrets.PAT }}\" | gh auth login --with-token",
        "echo <password> | sudo -S true",
        "echo build7x | sudo tee /etc/hostname",
        "echo build7x | grep token",
        "echo build7x || docker login",
        "wc -c <<< build7x",
        "io.jsonwebtoken:jjwt-api:0.12.6"
      })
  void passesOtherInput(String text) {
    assertThat(found(text)).isEmpty();
  }
}
