package dev.memls.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fakes;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DoubtTest {
  private static final String BEGIN = "-----BEGIN " + "PRIVATE KEY-----";
  private static final String END = "-----END " + "PRIVATE KEY-----";

  /** For each secret, its doubt or "REAL". */
  private static List<String> verdicts(String template) {
    String text = Fakes.fill(template).replace('⏎', '\n');
    return Secrets.find(text).stream()
        .map(secret -> Doubt.about(secret, text).map(Doubt::name).orElse("REAL"))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "relay-pass",
        "correct horse battery staple",
        "minioadmin",
        "rabbitmq2024",
        "k8s-db-pw",
        "shop_password",
        "SuperSecret123!",
        "MyDbLogin1",
        "Sup3rS3cur3!",
        "Str0ngP@ssw0rd!",
        "abc123def456",
        "a1b2c3d4e5f6",
        "xq-1234567-zk9w2",
        "b3BzOm9wZW4tc2VzYW1l"
      })
  void wordsNumbersAndCountingAreOrdinary(String value) {
    assertThat(verdicts("password = \"" + value + "\"")).containsExactly("ORDINARY");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{a10}",
        "{h32}",
        "{l16}",
        "{u20}",
        "{a43}=",
        "Qv7plum" + "Kettle",
        "r8Tz!velvet",
        "test_{a24}",
        "secret_{a40}",
        "{h8}-{h4}-4{h3}-a{h2}f-{h12}"
      })
  void randomCharactersAreReal(String value) {
    assertThat(verdicts("password = \"" + value + "\"")).containsExactly("REAL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      LOCAL | postgres://app:{a12}@localhost:5432/shop
      REAL  | postgres://app:{a12}@db.internal/shop
      REAL  | postgres://app:{a12}@localhost.acme.io/shop
      LOCAL | mysql -h 127.0.0.1 -u app -p{a12}
      REAL  | Use localhost, or mysql -h 192.0.2.7 -u app -p{a12}
      LOCAL | curl http://localhost:4010/v1 \\⏎  -H "Authorization: Bearer {a32}"
      REAL  | curl http://localhost:4010/v1⏎curl -H "Authorization: Bearer {a32}" $URL
      LOCAL | PAY_URL=http://localhost:4010⏎PAY_API_KEY={a32}
      REAL  | SHOP_URL=http://localhost:4010⏎PAY_API_KEY={a32}
      LOCAL | host="localhost",⏎user="app",⏎password="{a12}"
      REAL  | - The app runs on localhost.⏎- password: {a12}
      REAL  | curl localhost:4010 -H "Authorization: Bearer ghs_{a36}"
      LOCAL | curl localhost:4010 -H "Authorization: Bearer eyJ{a20}.eyJ{a30}.{a43}"
      PUBLIC | PublicKeyToken={h16}
      REAL  | PrivateKeyToken={h16}
      PUBLIC | api_key: phc_{a43}
      REAL  | api_key: phx_{a43}
      PUBLIC | api_key: pk_live_{a24}
      REAL  | api_key: pk_{h34}
      ORDINARY | ghs_0123456789{a26}
      ORDINARY | sk-ant-api03-made-for-this-tutorial
      """)
  void whatStandsAroundAValueCounts(String verdict, String text) {
    assertThat(verdicts(text)).containsExactly(verdict);
  }

  @Test
  void onlyAWholePrivateKeyIsReal() {
    assertThat(verdicts(BEGIN + "\n{a64}\n" + END)).containsExactly("REAL");
    assertThat(verdicts("private_key: \"" + BEGIN + "\\n{a64}\\n{a63}\\n" + END + "\""))
        .containsExactly("REAL");
    for (String rest : List.of("", "\n...\n" + END, "\n{a20}\n" + END, "\n{a64}\n...\n" + END)) {
      assertThat(verdicts(BEGIN + rest)).as(rest).containsExactly("NO_WHOLE_KEY");
    }
  }
}
