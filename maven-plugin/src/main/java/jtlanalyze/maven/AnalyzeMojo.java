package jtlanalyze.maven;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jtlanalyze.api.JtlAnalyzerBuilder;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Writes the report of each plan, and fails the build on a failed gate or no verdict. */
@Mojo(name = "analyze", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class AnalyzeMojo extends AbstractResultsMojo {
  /** The rules that every plan must meet. */
  @Parameter(property = "jtl.gates")
  List<String> gates = new ArrayList<>();

  /** Rules that are reported, but do not fail the build. */
  @Parameter List<String> warnings = new ArrayList<>();

  @Override
  void processPlan(String planName, JtlAnalyzerBuilder builder) throws MojoFailureException {
    Path reportDirectory = outputDirectory.toPath().resolve("analyze").resolve(planName);
    gates.forEach(builder::addGate);
    warnings.forEach(builder::addWarning);
    reportResult(
        builder.setReportDirectory(reportDirectory).build().analyze(),
        "a gate failed.",
        reportDirectory);
  }
}
