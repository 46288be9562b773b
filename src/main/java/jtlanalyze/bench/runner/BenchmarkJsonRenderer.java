package jtlanalyze.bench.runner;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import jtlanalyze.bench.runner.BenchmarkResult.Success;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.TextContent;

/** Renders benchmark results as JSON. */
public final class BenchmarkJsonRenderer {
  private BenchmarkJsonRenderer() {}

  public static TextContent renderJson(List<BenchmarkResult> results) {
    return JsonOutput.renderIndented(
        json -> {
          json.writeNumberField("schema", 1);
          json.writeStringField("java", Runtime.version().toString());
          json.writeArrayFieldStart("benchmarks");
          for (CaseResults caseResults : CaseResults.groupByClass(results)) {
            for (Success benchmark : caseResults.benchmarks()) {
              writeBenchmark(json, benchmark, caseResults.computeRatioToFastest(benchmark));
            }
          }
          json.writeEndArray();
          JsonOutput.writeObjectArray(
              json,
              "failures",
              BenchmarkResult.filterFailures(results),
              failure -> {
                json.writeStringField("name", failure.parameters().getQualifiedName());
                json.writeStringField("error", failure.reason());
              });
        });
  }

  private static void writeBenchmark(JsonGenerator json, Success benchmark, double ratioToFastest)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("name", benchmark.parameters().getQualifiedName());
    json.writeNumberField("iterations", benchmark.parameters().iterationCount());
    json.writeArrayFieldStart("groupNanos");
    for (double nanos : benchmark.groupNanos()) {
      JsonOutput.writeNumber(json, nanos);
    }
    json.writeEndArray();
    JsonOutput.writeNumber(json, "meanNanos", benchmark.computeMeanNanos());
    JsonOutput.writeNumber(json, "marginNanos", benchmark.computeMarginNanos());
    json.writeObjectFieldStart("percentilesNanos");
    for (int i = 0; i < Success.PERCENTILES.size(); i++) {
      JsonOutput.writeNumber(
          json, Success.PERCENTILES.get(i).getKey(), benchmark.percentileNanos()[i]);
    }
    json.writeEndObject();
    JsonOutput.writeNumber(json, "ratioToFastest", ratioToFastest);
    json.writeNumberField("clockResolutionNanos", benchmark.clockResolutionNanos());
    json.writeBooleanField("nearClockResolution", benchmark.isNearClockResolution());
    json.writeEndObject();
  }
}
