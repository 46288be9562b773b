import java.nio.file.Path;
import jtlanalyze.api.JtlAnalyzer;
import jtlanalyze.api.ReportFormat;

/**
 * Does the work of {@code jtl-analyze FILE --no-report} through the public API.
 *
 * <p>{@code java -cp jtl-analyze.jar ApiAnalysis.java FILE}
 */
public class ApiAnalysis {
  public static void main(String[] args) {
    JtlAnalyzer analyzer = JtlAnalyzer.builder().addInput(Path.of(args[0])).build();
    System.out.print(analyzer.analyze().renderReport(ReportFormat.TEXT));
  }
}
