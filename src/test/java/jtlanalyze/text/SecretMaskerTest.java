package jtlanalyze.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretMaskerTest {
  /** Stored baselines match labels by these results. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "/login?user=ann&password=hunter2&next=/ -> /login?user=ann&password=***&next=/",
        "/cb?code=abc#access_token=def -> /cb?code=***#access_token=***",
        "/cart;jsessionid=A1B2 failed -> /cart;jsessionid=*** failed",
        "/file?X-Amz-Signature=f00&API_KEY=k -> /file?X-Amz-Signature=***&API_KEY=***",
        "/go?to=%2Fa%3Ftoken%3Dabc -> /go?to=%2Fa%3Ftoken%3D***",
        "https://ann:hunter2@shop.example/ -> https://ann:***@shop.example/",
        "sent Bearer abcdefghijkl.mno -> sent Bearer ***",
        "Authorization: Basic YW5uOmh1bnRlcjI= -> Authorization: Basic ***",
        "got {\"access_token\": \"abc\",\"id\":\"7\"} -> got {\"access_token\": \"***\",\"id\":\"7\"}",
        "{\"Api Key\" : \"a:b\",\"pwd\":\"cut of -> {\"Api Key\" : \"***\",\"pwd\":\"***",
        "body \"{\\\"password\\\":\\\"hunter2\\\"}\" -> body \"{\\\"password\\\":\\\"***\"}\""
      })
  void masksReleasedFormsUnchanged(String example) {
    assertMasks(SecretMasker::maskSecrets, example);
    assertMasks(SecretMasker::maskName, example);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "authorization: bearer hunter2 -> authorization: bearer ***",
        "PROXY-AUTHORIZATION: Basic dTpw sent -> PROXY-AUTHORIZATION: Basic *** sent",
        "Authorization: Digest username=\"ann\", response=\"f00\"\nHost: a -> Authorization: Digest ***\nHost: a",
        "Authorization: Custom swordfish\nHost: a -> Authorization: ***\nHost: a",
        "Authorization: Token token=\"abc\" -> Authorization: Token ***",
        "{\"Authorization\":\"Basic dTpw\",\"id\":7} -> {\"Authorization\":\"Basic ***\",\"id\":7}",
        "{Authorization=[Basic dTpw], Accept=[a]} -> {Authorization=***, Accept=[a]}",
        "Cookie: JSESSIONID=a1; theme=dark\nHost: a -> Cookie: JSESSIONID=***; theme=***\nHost: a",
        "set-cookie: id=\"a 1\"; Path=/ -> set-cookie: id=\"***\"; Path=/",
        "Cookie Data:\na=1; b=2 -> Cookie Data:\na=***; b=***",
        "X-Api-Key: swordfish\nHost: a -> X-Api-Key: ***\nHost: a",
        "x-auth-token:abc -> x-auth-token:***",
        "Invalid token: a1b2c3 for ann -> Invalid token: *** for ann",
        "db.password: correct horse\nuser: ann -> db.password: ***\nuser: ann",
        "sent BEARER abc.def.ghi.jkl -> sent BEARER ***"
      })
  void masksHeaders(String example) {
    assertMasks(SecretMasker::maskSecrets, example);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "code=abc&pass=def&user=ann -> code=***&pass=***&user=ann",
        "{jwt=abc, user=ann} -> {jwt=***, user=ann}",
        "password = \"a b\" -> password = \"***\"",
        "'password' => 'a b' -> 'password' => '***'",
        "{\"password\":\"ab\\\"cd\",\"id\":7} -> {\"password\":\"***\",\"id\":7}",
        "{\"password\":\"ab\\\\\",\"id\":7} -> {\"password\":\"***\",\"id\":7}",
        "{\"password\"  :\n  \"abc\"} -> {\"password\"  :\n  \"***\"}",
        "{'password': 'a\"b'} -> {'password': '***'}",
        "{password: \"abc\"} -> {password: \"***\"}",
        "\"{\\\"pwd\\\":\\\"a\\\\\\\"b\\\",\\\"id\\\":7}\" -> \"{\\\"pwd\\\":\\\"***\",\\\"id\\\":7}\"",
        "{\\\\\\\"jwt\\\\\\\":\\\\\\\"abc\\\\\\\"} -> {\\\\\\\"jwt\\\\\\\":\\\\\\\"***\"}",
        "{\"pin\":1234,\"password\":12,\"id\":7} -> {\"pin\":***,\"password\":***,\"id\":7}",
        "{\"tokens\":[\"a]\",\"b\"],\"id\":7} -> {\"tokens\":***,\"id\":7}",
        "{\"credentials\":{\"a\":{\"b\":\"c\"}},\"id\":7} -> {\"credentials\":***,\"id\":7}",
        "{\"tokens\":[\"a\",\"trunc -> {\"tokens\":***",
        "{\"name\":\"password\",\"value\":\"abc\"},{\"value\":\"7\"} -> {\"name\":\"password\",\"value\":\"***\"},{\"value\":\"7\"}",
        "<input name=\"_csrf\" type=\"hidden\" value=\"abc\"><a value=\"7\"> -> <input name=\"_csrf\" type=\"hidden\" value=\"***\"><a value=\"7\">",
        "form-data; name=\"password\"\n\nabc\n--end -> form-data; name=\"password\"\n\n***\n--end"
      })
  void masksFields(String example) {
    assertMasks(SecretMasker::maskSecrets, example);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<PASSWORD>a b</PASSWORD><id>7</id> -> <PASSWORD>***</PASSWORD><id>7</id>",
        "<wsse:Password Type=\"text\">abc</wsse:Password> -> <wsse:Password Type=\"text\">***</wsse:Password>",
        "<token><![CDATA[a</token>b]]></token>7 -> <token>***</token>7",
        "<credentials>\n <a>b</a>\n</credentials>7 -> <credentials>***</credentials>7",
        "<entry key=\"apiKey\">abc</entry> -> <entry key=\"apiKey\">***</entry>",
        "<user password=\"a b\" id=\"7\"/> -> <user password=\"***\" id=\"7\"/>",
        "<user password='a b' id='7'/> -> <user password=*** id='7'/>",
        "<secret>trunc -> <secret>***"
      })
  void masksXmlElements(String example) {
    assertMasks(SecretMasker::maskSecrets, example);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://me@corp.example:abc@host/ -> https://me@corp.example:***@host/",
        "https://me:ab/cd@host/users/@me -> https://me:***@host/users/@me",
        "https:\\/\\/me:abc@host\\/ -> https:\\/\\/me:***@host\\/",
        "https://a1b2c3d4e5f6@host/ -> https://***@host/",
        "https://me:trunc -> https://me:***",
        "jdbc:oracle:thin:scott/tiger@db:1521/x -> jdbc:oracle:thin:scott/***@db:1521/x",
        "jdbc:sqlserver://db:1433;Password={a b} failed -> jdbc:sqlserver://db:1433;Password=*** failed"
      })
  void masksUrlCredentials(String example) {
    assertMasks(SecretMasker::maskSecrets, example);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Value in json path '$.access_token' expected to be 'a'b', but found 'c' -> Value in json path '$.access_token' expected to be '***', but found '***'",
        "Value in json path '$['api key']' expected to be null, but found 'trunc -> Value in json path '$['api key']' expected to be null, but found '***",
        "Value in json path '$.jwt' expected to match regexp 'a', but it did not match: 'b' -> Value in json path '$.jwt' expected to match regexp '***', but it did not match: '***'",
        "Failed that JSONPath $.token not matches abc -> Failed that JSONPath $.token not matches ***",
        "No results for path: $[?(@.password == 'abc')] -> No results for path: $[?(@.password == '***')]",
        "Value expected to be equal to eyJhbGciOiJub25lIn0.eyJhIjoxfQ. -> Value expected to be equal to ***",
        "No Nodes Matched //token[text()='abc'] -> No Nodes Matched //token[text()='***",
        "token expected:<a> but was:<b> -> token expected:<***> but was:<***>",
        "Test failed: variable(token) expected to equal /\n\n****** received  : [[[a]]]\n\n/ -> Test failed: variable(token) expected to equal /***/",
        "****** received  : {\"to[[[ken\":\"abc\"}]]] -> ****** received  : {\"to[[[ken\":\"***\"}]]]",
        "****** received  : Bearer abc[[[defghijklm]]] -> ****** received  : Bearer ***"
      })
  void masksAssertionValues(String example) {
    assertMasks(SecretMasker::maskSecrets, example);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "authorization: basic dXNlcjpwYXNz -> authorization: basic ***",
        "{\"Authorization\":\"Bearer abcdefghijkl\"} -> {\"Authorization\":\"Bearer ***\"}",
        "X-Api-Key: abc123 -> X-Api-Key: ***",
        "token: a1b2c3d4e5f6 -> token: ***",
        "Cookie: JSESSIONID=a1; id=b2 -> Cookie: JSESSIONID=*** id=***",
        "{\"session\":{\"token\":\"abc\"}} -> {\"session\":{\"token\":\"***\"}}",
        "{'password': 'abc'} -> {'password': '***'}",
        "<password>abc</password> -> <password>***</password>",
        "https://me:ab/cd@host/ -> https://me:***@host/"
      })
  void masksUnambiguousFormsInNames(String example) {
    assertMasks(SecretMasker::maskName, example);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/in\\?token=x -> /in\\?token=***",
        "/cb\\?code=abc.* -> /cb\\?code=***",
        "\\Q/in?key=abc\\E -> \\Q/in?key=***\\E",
        "/in[?&]key\\=abc\\&page=\\d+ -> /in[?&]key\\=***\\&page=\\d+",
        "/in(\\?|&)sig=abc -> /in(\\?|&)sig=***",
        "/in\\x3Fkey\\x3Dabc -> /in\\x3Fkey\\x3D***",
        ".*code=abc -> .*code=***",
        "https:\\/\\/me:a\\.b\\@host -> https:\\/\\/me:***\\@host",
        ".*Bearer\\s+abcdefghijkl -> .*Bearer\\s+***",
        "(?i)Token: .*|/a\\?page=\\d -> (?i)Token: .*|/a\\?page=\\d"
      })
  void masksPatterns(String example) {
    assertMasks(SecretMasker::maskPattern, example);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/search?keyword=shoes&author=ann&page=2",
        "status code=500",
        "expected {\"status\":\"ok\"}",
        "token expired: {\"user\":\"ann\",\"token\":\"\",\"sessions\":3}",
        ":",
        "Basic authentication",
        "ann@shop.example",
        "Login: p95<500ms",
        "Token: errors<1%",
        "Token: p95 < 500ms",
        "Get token: step 2",
        "Session: create",
        "POST /password/reset",
        "POST /api/access_token: 401",
        "Basic search",
        "Auth: Login",
        "Non HTTP response message: Session expired",
        "Invalid token: expired",
        "Password: required",
        "Unexpected token: '<'",
        "http://host:8080/users/@me",
        "http://[::1]:8080/users/@me",
        "http://host:${port}/users/@me",
        "Connect to auth:8080 [auth/10.0.0.1] failed",
        "auth.example.com: Name or service not known",
        "InvalidTokenException: Malformed header",
        "{\"total_tokens\":12345,\"passwordExpired\":true,\"token\":null,\"sessionTimeout\":1800}",
        "{\"url\":\"/in?token=\",\"id\":7}",
        "missing <token> element",
        "GET /reset/<token>/confirm",
        "Value in json path '$.token_type' expected to be 'a', but found 'b'",
        "Test failed: code expected to equal /200/",
        "No Nodes Matched //title[text()='Shop']"
      })
  void preservesTextWithoutSecrets(String text) {
    assertThat(SecretMasker.maskSecrets(text)).isEqualTo(text);
    assertThat(SecretMasker.maskName(text)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Password: update",
        "GetToken: step 2",
        "Session: Checkout2024",
        "Authorization: Basic flow",
        "Auth: Sign-in",
        "Cookie: accept",
        "auth=basic",
        "bearer token-refresh",
        "Reset <token>",
        "Token: \"admin\"",
        "{\"auth\":\"basic\"}"
      })
  void preservesAmbiguousNames(String text) {
    assertThat(SecretMasker.maskName(text)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sessionToken",
        "PASSWORD",
        "apiKey",
        "auth",
        "jwt",
        "cookie",
        "JSESSIONID",
        "X-Auth",
        "authHeader",
        "AWS_ACCESS_KEY_ID",
        "privateKey",
        "userPin"
      })
  void recognizesSecretNames(String text) {
    assertThat(SecretMasker.isSecretName(text)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "tenant",
        "author",
        "responseCode",
        "zipCode",
        "keyword",
        "shipping",
        "passenger",
        "cacheKey",
        "tokenType",
        "sessionCount"
      })
  void rejectsNonSecretNames(String text) {
    assertThat(SecretMasker.isSecretName(text)).isFalse();
  }

  @Test
  void masksEveryTruncatedPrefix() {
    for (String template :
        List.of(
            "{\"pwd\": \"%s\"}",
            "<a:token><![CDATA[%s]]></a:token>",
            "https://me:%s@host",
            "Cookie: id=%s",
            "{'tokens': ['%s']}")) {
      String text = template.formatted("Z9Z9Z9Z9");
      for (int length = 0; length <= text.length(); length++) {
        assertThat(SecretMasker.maskSecrets(text.substring(0, length))).doesNotContain("Z");
      }
    }
  }

  @Property(seed = "1", tries = 2000)
  void masksIdempotently(@ForAll("generateTexts") String text) {
    for (UnaryOperator<String> masker :
        List.<UnaryOperator<String>>of(
            SecretMasker::maskSecrets, SecretMasker::maskName, SecretMasker::maskPattern)) {
      String maskedText = masker.apply(text);
      assertThat(masker.apply(maskedText)).isEqualTo(maskedText);
    }
  }

  @Provide
  Arbitrary<String> generateTexts() {
    String fragments =
        "token|password|Cookie|Authorization|auth|?code=|=|:| |\"|'|\\|&|;|\n|<token>|</token>|"
            + "://|/|@|{|}|[|]|abc|a1b2c3d4e5f6|Bearer |%3D|\":\"|***";
    return Arbitraries.of(fragments.split("\\|"))
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  /** Checks an {@code example} of the form "text -> expected text". */
  private static void assertMasks(UnaryOperator<String> masker, String example) {
    String[] parts = example.split(" -> ", 2);
    assertThat(masker.apply(parts[0])).isEqualTo(parts[1]);
    assertThat(masker.apply(parts[1])).isEqualTo(parts[1]);
  }
}
