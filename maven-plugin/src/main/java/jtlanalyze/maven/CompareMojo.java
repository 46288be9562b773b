package jtlanalyze.maven;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jtlanalyze.api.JtlAnalyzerBuilder;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Compares each plan with its baseline, and fails the build on a regression or no verdict. */
@Mojo(name = "compare", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class CompareMojo extends AbstractResultsMojo {
  /** The tolerated increase of a response time, in percent. */
  @Parameter(property = "jtl.tolerancePercent", defaultValue = "10")
  double tolerancePercent;

  /** The tolerated increase of a response time, in milliseconds. */
  @Parameter(property = "jtl.toleranceMs", defaultValue = "5")
  double toleranceMs;

  /** The tolerated increase of the error rate, in percentage points. */
  @Parameter(property = "jtl.toleranceErrorPoints", defaultValue = "2")
  double toleranceErrorPoints;

  /** The accepted reasons for no verdict: removed, load-mismatch, inconclusive. */
  @Parameter(property = "jtl.allow")
  List<String> allowedReasons = new ArrayList<>();

  @Override
  void processPlan(String planName, JtlAnalyzerBuilder builder) throws MojoFailureException {
    Path baselineFile = resolveBaselineFile(planName);
    if (!Files.exists(baselineFile)) {
      throw new MojoFailureException(
          "there is no baseline "
              + baselineFile
              + ". Record it with the goal jtl-analyze:baseline.");
    }
    Path reportDirectory = outputDirectory.toPath().resolve("compare").resolve(planName);
    allowedReasons.forEach(builder::allowReason);
    builder
        .setTolerance(tolerancePercent, toleranceMs, toleranceErrorPoints)
        .setReportDirectory(reportDirectory);
    reportResult(builder.build().compareWith(baselineFile), "it regressed.", reportDirectory);
  }
}
