package jtlanalyze.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jtlanalyze.api.AnalysisResult;
import jtlanalyze.api.JtlAnalyzerBuilder;
import jtlanalyze.api.ReportFormat;
import org.apache.maven.plugins.annotations.Mojo;

/** Records the newest result of each plan as its baseline. */
@Mojo(name = "baseline", threadSafe = true)
public final class BaselineMojo extends AbstractResultsMojo {
  @Override
  void processPlan(String planName, JtlAnalyzerBuilder builder) throws IOException {
    AnalysisResult result = builder.build().analyze();
    result.getWarnings().forEach(getLog()::warn);
    Files.createDirectories(baselineDirectory.toPath());
    Path baselineFile =
        Files.writeString(resolveBaselineFile(planName), result.renderReport(ReportFormat.JSON));
    getLog().info("Recorded " + baselineFile);
  }
}
