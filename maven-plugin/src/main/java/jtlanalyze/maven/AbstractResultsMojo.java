package jtlanalyze.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jtlanalyze.api.JtlAnalyzer;
import jtlanalyze.api.JtlAnalyzerBuilder;
import jtlanalyze.api.JtlAnalyzerException;
import jtlanalyze.api.ReportFormat;
import jtlanalyze.api.Result;
import jtlanalyze.api.Status;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Runs a goal on the newest result file of each plan, and then fails if any plan failed. */
@SuppressWarnings("NullAway.Init") // Maven injects the parameters that have a default value.
abstract class AbstractResultsMojo extends AbstractMojo {
  /** The directory of the result files. */
  @Parameter(
      property = "jtl.resultsDirectory",
      defaultValue = "${project.build.directory}/jmeter/results")
  File resultsDirectory;

  /** The directory of the reports. */
  @Parameter(
      property = "jtl.outputDirectory",
      defaultValue = "${project.build.directory}/jtl-analyze")
  File outputDirectory;

  /** The directory of the baselines, one PLAN.json for each plan. */
  @Parameter(
      property = "jtl.baselineDirectory",
      defaultValue = "${project.basedir}/src/test/jmeter/baselines")
  File baselineDirectory;

  /** Regular expressions of the labels to select. */
  @Parameter List<String> includes = new ArrayList<>();

  /** Regular expressions of the labels to omit. */
  @Parameter List<String> excludes = new ArrayList<>();

  /** The start of the time range, such as 2m. */
  @Parameter(property = "jtl.from")
  @Nullable String from;

  /** The end of the time range, such as -30s. */
  @Parameter(property = "jtl.to")
  @Nullable String to;

  /** Skips the goal. */
  @Parameter(property = "jtl.skip", defaultValue = "false")
  boolean skip;

  /** Processes one plan. {@code builder} has its result file and the filters. */
  abstract void processPlan(String planName, JtlAnalyzerBuilder builder)
      throws IOException, MojoFailureException;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipped.");
      return;
    }
    List<String> failures = new ArrayList<>();
    try {
      Map<String, Path> filesByPlanName =
          ResultFileFinder.findNewestFiles(resultsDirectory.toPath());
      if (filesByPlanName.isEmpty()) {
        throw new MojoFailureException(
            "There is no .csv or .jtl file in " + resultsDirectory + ".");
      }
      for (Map.Entry<String, Path> plan : filesByPlanName.entrySet()) {
        try {
          processPlan(plan.getKey(), createBuilder(plan.getValue()));
        } catch (JtlAnalyzerException | IllegalArgumentException | MojoFailureException e) {
          failures.add(plan.getKey() + ": " + e.getMessage());
        }
      }
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot process the results: " + e, e);
    }
    if (!failures.isEmpty()) {
      throw new MojoFailureException(String.join(System.lineSeparator(), failures));
    }
  }

  Path resolveBaselineFile(String planName) {
    return baselineDirectory.toPath().resolve(planName + ".json");
  }

  /** Logs {@code result}, and throws if it is not acceptable. */
  void reportResult(Result result, String failureMessage, Path reportDirectory)
      throws MojoFailureException {
    result.renderReport(ReportFormat.TEXT).lines().forEach(getLog()::info);
    result.getWarnings().forEach(getLog()::warn);
    String reportReference = " See " + reportDirectory.resolve("index.html");
    if (result.getStatus() == Status.FAILED) {
      throw new MojoFailureException(failureMessage + reportReference);
    }
    if (result.getStatus() == Status.NO_VERDICT) {
      throw new MojoFailureException(
          "no verdict. " + String.join(" ", result.getBlockingIssues()) + reportReference);
    }
  }

  private JtlAnalyzerBuilder createBuilder(Path resultFile) {
    JtlAnalyzerBuilder builder = JtlAnalyzer.builder().addInput(resultFile).setTimeRange(from, to);
    includes.forEach(builder::includeLabels);
    excludes.forEach(builder::excludeLabels);
    return builder;
  }
}
