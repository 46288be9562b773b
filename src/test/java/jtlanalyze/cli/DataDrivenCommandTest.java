package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs test cases defined in JSON files. Each case has "args", in which a ./ prefix resolves
 * against the case file's directory. Optional keys: "exit" (expected exit status), "says" (regular
 * expressions that stderr must match), "never" (substrings forbidden in stdout and stderr) and
 * "json" (expected subset of the summary).
 */
class DataDrivenCommandTest {
  private static final List<String> CASE_FILES =
      List.of(
          "inputs/main-job.json",
          "inputs/files.json",
          "recorded/forms.json",
          "inputs/verdicts.json",
          "recorded/saturation.json");

  @TestFactory
  List<DynamicTest> createTestsFromCaseFiles() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (String caseFileName : CASE_FILES) {
      Path caseFile = CommandResult.resolveFixture(caseFileName);
      for (var caseEntry : new ObjectMapper().readTree(caseFile.toFile()).properties()) {
        tests.add(
            dynamicTest(
                caseFileName + ": " + caseEntry.getKey(),
                () -> runTestCase(caseEntry.getValue(), caseFile)));
      }
    }
    return tests;
  }

  private static void runTestCase(JsonNode testCase, Path caseFile) {
    List<Object> args = new ArrayList<>();
    testCase
        .get("args")
        .forEach(argumentNode -> args.add(resolveArgument(argumentNode.asText(), caseFile)));
    args.addAll(List.of("--no-report", "--format", "json"));
    CommandResult result = CommandResult.runCommand(args.toArray());

    assertThat(result.exitStatus())
        .as("%s: %s", args, result.stderr())
        .isEqualTo(testCase.path("exit").asInt());
    String stderr = result.stderr();
    for (Object arg : args) {
      // Remove file names so that the expected patterns cannot match them.
      if (arg instanceof Path file) {
        stderr = stderr.replace(file.toString(), "").replace(file.getFileName().toString(), "");
      }
    }
    for (JsonNode expectedPattern : testCase.path("says")) {
      assertThat(stderr).containsPattern("(?i)" + expectedPattern.asText());
    }
    for (JsonNode forbiddenText : testCase.path("never")) {
      assertThat(result.stdout() + result.stderr()).doesNotContain(forbiddenText.asText());
    }
    if (testCase.has("json")) {
      assertJsonMatches(testCase.get("json"), result.parseJson(), args.toString());
    }
  }

  private static Object resolveArgument(String argument, Path caseFile) {
    if (argument.endsWith("/ramp.jtl")) {
      return CommandResult.SHOP_SAMPLE_FILE;
    }
    return argument.startsWith("./") ? caseFile.resolveSibling(argument.substring(2)) : argument;
  }

  /** {@code expected} may be {"between": [low, high]}, {"oneOf": [...]} or {"length": n}. */
  private static void assertJsonMatches(JsonNode expected, JsonNode actual, String jsonPath) {
    if (expected.has("between")) {
      JsonNode range = expected.get("between");
      assertThat(toDoubleOrNaN(actual))
          .as(jsonPath)
          .isBetween(toDoubleOrNaN(range.get(0)), toDoubleOrNaN(range.get(1)));
    } else if (expected.has("oneOf")) {
      assertThat(expected.get("oneOf")).as(jsonPath).contains(actual);
    } else if (expected.has("length")) {
      assertThat(actual.isArray() ? actual.size() : -1)
          .as(jsonPath)
          .isEqualTo(expected.get("length").asInt());
    } else if (expected.isObject()) {
      assertMembersMatch(expected, actual, jsonPath);
    } else if (expected.isNumber()) {
      Percentage tolerance = Percentage.withPercentage(expected.isDouble() ? 0.01 : 0);
      assertThat(toDoubleOrNaN(actual)).as(jsonPath).isCloseTo(toDoubleOrNaN(expected), tolerance);
    } else {
      assertThat((Object) actual).as(jsonPath).isEqualTo(expected);
    }
  }

  /** Keys array elements by their "label". The key "*" matches every unlisted member. */
  private static void assertMembersMatch(JsonNode expected, JsonNode actual, String jsonPath) {
    assertThat(actual.isContainerNode()).as("%s is %s", jsonPath, actual).isTrue();
    Map<String, JsonNode> actualMembers = new LinkedHashMap<>();
    if (actual.isArray()) {
      actual.forEach(row -> actualMembers.put(row.path("label").asText(), row));
    }
    actual.properties().forEach(member -> actualMembers.put(member.getKey(), member.getValue()));
    expected
        .fieldNames()
        .forEachRemaining(
            memberName ->
                assertThat(memberName.equals("*") || actualMembers.containsKey(memberName))
                    .as("%s has %s", jsonPath, memberName)
                    .isTrue());
    actualMembers.forEach(
        (memberName, actualValue) -> {
          JsonNode expectedValue =
              expected.has(memberName) ? expected.get(memberName) : expected.get("*");
          if (expectedValue != null) {
            assertJsonMatches(expectedValue, actualValue, jsonPath + "/" + memberName);
          }
        });
  }

  private static double toDoubleOrNaN(JsonNode node) {
    return node.isNumber() ? node.asDouble() : Double.NaN;
  }
}
