package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/**
 * Runs the common commands on synthetic results. The launcher records the loaded classes and builds
 * from them the class data sharing (CDS) archive that later runs load at startup.
 */
final class CdsTrainingRun {
  private static final int ITERATION_COUNT = 1200;
  private static final int ITERATION_INTERVAL_MS = 400;
  private static final String CSV_HEADER =
      "timeStamp,elapsed,label,responseCode,responseMessage,threadName,success,failureMessage,bytes,sentBytes,grpThreads,allThreads,Latency,Connect\n";
  private static final String XML_RESULTS =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <testResults version="1.2">
      <httpSample t="5" lt="4" ts="1700000000123" s="false" lb="Home" rc="200" rm="OK" tn="Group 1-1" by="9" na="1">
        <assertionResult><failure>true</failure><failureMessage>a</failureMessage></assertionResult>
      </httpSample>
      </testResults>
      """;

  private CdsTrainingRun() {}

  /** {@code args[0]} is an empty working directory. */
  public static void main(String[] args) throws IOException {
    Main.configureProcess();
    Launcher.findParentPid();
    System.setProperty("jtlanalyze.cacheDirectory", args[0]);
    runCommands(Path.of(args[0]));
  }

  /** Returns the exit statuses. */
  static List<Integer> runCommands(Path directory) throws IOException {
    Path steppedFile = Files.writeString(directory.resolve("stepped.jtl"), generateCsv(true));
    Path steadyFile = directory.resolve("steady.jtl.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(steadyFile))) {
      out.write(generateCsv(false).getBytes(UTF_8));
    }
    Path xmlFile = Files.writeString(directory.resolve("results.xml"), XML_RESULTS);
    Path report = directory.resolve("report");
    return List.of(
        runCommand(steppedFile, "-o", report, "--gate", "p95<1s", "--gate", "*: errors<1%"),
        runCommand(
            "compare",
            report.resolve("summary.json"),
            steppedFile,
            "-o",
            directory.resolve("comparison")),
        runCommand(
            steadyFile,
            "-o",
            report,
            "--exclude",
            "none",
            "--from",
            "1s",
            "--charts",
            "none",
            "--format",
            "json"),
        runCommand(xmlFile, "--no-report", "--format", "html"),
        runCommand("batch", steppedFile, "--no-report"),
        runCommand("watch", steppedFile, "--no-follow"),
        runCommand("export", steppedFile, "-o", directory.resolve("rows.jtl")),
        runCommand("--help"),
        runCommand("--version"));
  }

  private static int runCommand(Object... args) {
    Console processConsole = Console.createForProcess();
    Console quietConsole =
        new Console(processConsole.in(), Writer.nullWriter(), processConsole.err(), 100, 0, true);
    List<String> arguments = new ArrayList<>();
    for (Object arg : args) {
      arguments.add(arg.toString());
    }
    arguments.add("--no-config");
    return Main.run(quietConsole, arguments.toArray(String[]::new));
  }

  /**
   * Generates transactions, sub-results, errors, outliers and a label that needs a fallback font.
   * The response time rises, with four load steps if {@code isStepped} and otherwise as a drift.
   */
  private static String generateCsv(boolean isStepped) {
    StringBuilder csv = new StringBuilder(CSV_HEADER);
    long startMs = 1_700_000_000_123L;
    for (int i = 0; i < ITERATION_COUNT; i++) {
      int quarter = 1 + i * 4 / ITERATION_COUNT;
      int threadCount = isStepped ? 10 * quarter : 10;
      // The throughput saturates at the second step.
      startMs += isStepped && quarter == 1 ? 2 * ITERATION_INTERVAL_MS : ITERATION_INTERVAL_MS;
      int homeMs = isStepped ? threadCount * Math.min(2, quarter) * 10 + i % 20 : 40 + i / 10;
      int productMs = i % 47 == 0 ? 9000 + i : i == ITERATION_COUNT / 2 ? 90_000 : homeMs;
      boolean isSuccess = isStepped ? quarter < 4 || i % 3 != 0 : i % 9 != 0;
      String thread = "Group" + i % 2 + " 1-" + (1 + i % threadCount);
      String metrics = ",900,100," + threadCount + "," + threadCount + ",5,1\n";
      String success = thread + ",true," + metrics;
      String outcome =
          isSuccess ? success : thread + ",false,\"a \"\"b\"\"\nc=1 http://d/e?f=g\"" + metrics;
      String transactionResponse =
          i == ITERATION_COUNT - 1
              ? ",,"
              : "200,\"Number of samples in transaction : 3, number of failing samples : 0\",";
      csv.append(startMs + "," + homeMs + ",Home,200,OK," + success)
          .append(startMs + "," + homeMs / 2 + ",Home-0,200,OK," + success)
          .append(
              (startMs + homeMs)
                  + ","
                  + productMs
                  + (isSuccess ? ",商品,200,OK," : ",商品,503,Busy,")
                  + outcome)
          .append((startMs + homeMs + productMs) + ",5,Pay,200,OK," + success)
          .append(
              startMs
                  + ","
                  + (homeMs + productMs + 5)
                  + ",Checkout,"
                  + transactionResponse
                  + outcome);
    }
    return csv.toString();
  }
}
