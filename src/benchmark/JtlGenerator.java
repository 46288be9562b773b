import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/**
 * Writes a synthetic JTL in JMeter 5's default columns: a ramp, then a plateau, with transaction
 * controllers, multi-line assertion messages and rows in order of completion. The output is
 * deterministic for a given seed.
 *
 * <p>{@code java JtlGenerator.java OUT ROWS [LABELS=40] [SECONDS=3600] [SEED=1]}
 */
public class JtlGenerator {
  private static final String HEADER =
      "timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,success,"
          + "failureMessage,bytes,sentBytes,grpThreads,allThreads,URL,Latency,IdleTime,Connect\n";
  private static final String[] LABEL_PREFIXES = {
    "GET /api/items/", "POST /api/orders/", "\u5546\u54c1\u8be6\u60c5 ", "T\u00ecm ki\u1ebfm "
  };

  public static void main(String[] args) throws IOException {
    long rowCount = Long.parseLong(args[1]);
    int labelCount = args.length > 2 ? Integer.parseInt(args[2]) : 40;
    long durationMs = 1000 * (args.length > 3 ? Long.parseLong(args[3]) : 3600);
    SplittableRandom random = new SplittableRandom(args.length > 4 ? Long.parseLong(args[4]) : 1);
    try (BufferedWriter writer = Files.newBufferedWriter(Path.of(args[0]))) {
      writer.write(HEADER);
      for (long rowIndex = 0; rowIndex < rowCount; rowIndex++) {
        // The first seventh of the rows starts in the first quarter of the run: a linear ramp.
        double rowFraction = (rowIndex + random.nextDouble()) / rowCount;
        double timeFraction =
            rowFraction < 1 / 7.0 ? Math.sqrt(rowFraction * 7) / 4 : 0.125 + rowFraction * 0.875;
        long endMs = 1_730_260_000_000L + (long) (timeFraction * durationMs) + random.nextInt(400);
        writer.write(createRow(random, endMs, Math.min(1, timeFraction * 4), labelCount));
      }
    }
  }

  private static String createRow(
      SplittableRandom random, long endMs, double loadFraction, int labelCount) {
    int labelIndex = (int) (labelCount * Math.pow(random.nextDouble(), 1.6));
    int threadCount = 1 + (int) (499 * loadFraction);
    double medianMs = (20 + labelIndex % 13 * 17) * (1 + 2 * Math.pow(loadFraction, 4));
    double stallFactor = random.nextInt(2000) == 0 ? 60 : 1;
    int elapsedMs = (int) (medianMs * stallFactor * Math.exp(0.6 * random.nextGaussian()));
    boolean isTransaction = labelIndex % 10 == 9;
    boolean isSuccess = random.nextDouble() > 0.002 + 0.018 * loadFraction;

    String label =
        isTransaction
            ? "Checkout flow " + labelIndex
            : LABEL_PREFIXES[labelIndex % LABEL_PREFIXES.length] + labelIndex;
    String responseFields = "200,OK";
    String failureMessage = "";
    if (isTransaction) {
      responseFields =
          "200,\"Number of samples in transaction : 3, number of failing samples : "
              + (isSuccess ? 0 : 1)
              + '"';
    } else if (!isSuccess) {
      switch (random.nextInt(3)) {
        case 0 -> responseFields = "503,Service Unavailable";
        case 1 ->
            responseFields =
                "Non HTTP response code: java.net.SocketException,Non HTTP response message: Connection reset";
        default ->
            failureMessage =
                "\"Test failed: text expected to contain\n/\"\"status\"\":\"\"ok\"\"/, got "
                    + random.nextInt(9)
                    + '"';
      }
    }
    String url =
        isTransaction
            ? "null"
            : "https://shop.example.com/api/v2/r" + labelIndex + "?id=" + random.nextInt(1_000_000);
    return (endMs - elapsedMs)
        + ","
        + elapsedMs
        + ","
        + label
        + ","
        + responseFields
        + ",Shoppers 1-"
        + (1 + random.nextInt(threadCount))
        + (isTransaction ? ",," : ",text,")
        + isSuccess
        + ","
        + failureMessage
        + ","
        + (400 + random.nextInt(30_000))
        + ","
        + (150 + random.nextInt(600))
        + ","
        + threadCount
        + ","
        + threadCount
        + ","
        + url
        + ","
        + (int) (elapsedMs * (0.6 + 0.4 * random.nextDouble()))
        + ",0,"
        + (random.nextInt(10) == 0 ? random.nextInt(1 + elapsedMs / 4) : 0)
        + "\n";
  }
}
