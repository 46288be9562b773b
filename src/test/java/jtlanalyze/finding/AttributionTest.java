package jtlanalyze.finding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import jtlanalyze.diagnosis.attribution.ExcessTime;
import jtlanalyze.diagnosis.attribution.RequestGroup;
import jtlanalyze.diagnosis.attribution.RequestPhase;
import jtlanalyze.diagnosis.attribution.SlowGroup;
import jtlanalyze.finding.result.ErrorOnset;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.GroupErrors;
import jtlanalyze.finding.result.GroupOutliers;
import jtlanalyze.finding.result.GroupSlowdown;
import jtlanalyze.finding.result.HealthyRun;
import jtlanalyze.finding.result.SlowdownSource;
import jtlanalyze.finding.result.SustainedThroughput;
import org.junit.jupiter.api.Test;

/** Without an effect, every request takes 1 + 80 + 2 ms. */
class AttributionTest {
  private final SplittableRandom random = new SplittableRandom(7);

  private TestPlanSimulator createSimulator(
      TestPlanSimulator.LoadShape loadShape, int threadCount) {
    return new TestPlanSimulator(random, loadShape, threadCount, 40);
  }

  private TestPlanSimulator createSteadySimulator() {
    return createSimulator(TestPlanSimulator.LoadShape.STEADY, 12)
        .addEffect(request -> request.hostname = "host" + request.threadIndex % 2);
  }

  private static <F extends Finding> List<F> selectFindings(Findings findings, Class<F> type) {
    return findings.items().stream().filter(type::isInstance).map(type::cast).toList();
  }

  @Test
  void namesSlowGeneratorAndPhaseInSteadyRun() {
    Findings findings =
        createSteadySimulator()
            .addEffect(
                request -> request.hostname.equals("host1"),
                request -> request.addDelay(RequestPhase.CONNECT, 83))
            .addEffect(request -> request.variables.put("zone", "zone of " + request.hostname))
            .detectFindings();

    assertThat(findings.items())
        .hasExactlyElementsOfTypes(GroupSlowdown.class, SustainedThroughput.class);
    SlowGroup slowGroup = selectFindings(findings, GroupSlowdown.class).get(0).slowGroup();
    assertThat(slowGroup.group().valueNames()).containsExactly("host1");
    assertThat(slowGroup.group().isEstimate()).isFalse();
    assertThat(slowGroup.elapsedMs().groupMean()).isEqualTo(166);
    assertThat(slowGroup.elapsedMs().referenceMean()).isCloseTo(83, within(1e-6));
    assertThat(slowGroup.phase().phase()).isEqualTo(RequestPhase.CONNECT);
  }

  @Test
  void namesVariableButNeitherItsValuesNorSecretColumn() {
    Findings findings =
        createSteadySimulator()
            .addEffect(
                request -> {
                  int tenantIndex = random.nextInt(5);
                  int tokenIndex = random.nextInt(2);
                  request.variables.put("tenant", "customer" + tenantIndex);
                  request.variables.put("sessionToken", "customer" + tokenIndex);
                  request.scaleTimes((tenantIndex < 2 ? 2 : 1) * (1 + tokenIndex));
                })
            .detectFindings();

    assertThat(selectFindings(findings, GroupSlowdown.class))
        .extracting(finding -> finding.slowGroup().group())
        .extracting(
            group -> group.columnName() + " " + group.valueCount() + "/" + group.totalValueCount())
        .containsExactly("tenant 2/5");
    assertThat(findings.toString()).doesNotContain("customer");
  }

  @Test
  void ignoresLabelMixOfGenerator() {
    Findings findings =
        createSteadySimulator()
            .addEffect(
                request -> random.nextDouble() < (request.hostname.equals("host1") ? 0.9 : 0.4),
                request -> {
                  request.label = "Report";
                  request.scaleTimes(5);
                })
            .detectFindings();

    assertThat(findings.items()).hasExactlyElementsOfTypes(HealthyRun.class);
  }

  @Test
  void ignoresColumnsCorrelatedWithLoad() {
    Findings findings =
        createSimulator(TestPlanSimulator.LoadShape.STEPS, 24)
            .addEffect(
                request -> {
                  request.hostname = request.threadIndex < 18 ? "first" : "second";
                  request.variables.put("stage", request.loadFraction > 0.9 ? "peak" : "ramp");
                  request.scaleTimes(request.loadFraction > 0.9 ? 4 : 1);
                  request.failureProbability = request.loadFraction > 0.9 ? 0.2 : 0;
                })
            .detectFindings();

    assertThat(findings.items())
        .hasAtLeastOneElementOfType(ErrorOnset.class)
        .doesNotHaveAnyElementsOfTypes(GroupSlowdown.class, GroupOutliers.class, GroupErrors.class);
  }

  @Test
  void ignoresDifferenceOfSingleThread() {
    Findings findings =
        createSteadySimulator()
            .addEffect(request -> request.variables.put("user", "user" + request.threadIndex))
            .addEffect(request -> request.threadIndex == 3, request -> request.scaleTimes(3))
            .detectFindings();

    assertThat(findings.items()).hasExactlyElementsOfTypes(HealthyRun.class);
  }

  @Test
  void comparesGeneratorsWithOneThreadEach() {
    Findings findings =
        createSimulator(TestPlanSimulator.LoadShape.STEADY, 2)
            .addEffect(request -> request.hostname = "host" + request.threadIndex)
            .addEffect(request -> request.scaleTimes(1 + request.threadIndex))
            .detectFindings();

    assertThat(selectFindings(findings, GroupSlowdown.class)).hasSize(1);
  }

  @Test
  void attributesErrorsToGeneratorAndNotToItsLabels() {
    Findings findings =
        createSteadySimulator()
            .addEffect(
                request -> {
                  boolean isFailing = request.hostname.equals("host0");
                  request.label = random.nextDouble() < (isFailing ? 0.85 : 0.15) ? "Pay" : "Home";
                  request.failureProbability = isFailing ? 0.2 : 0;
                })
            .detectFindings();

    assertThat(selectFindings(findings, GroupErrors.class))
        .singleElement()
        .extracting(GroupErrors::failures)
        .satisfies(
            highRateGroup -> {
              assertThat(highRateGroup.group().valueNames()).containsExactly("host0");
              assertThat(highRateGroup.rates().groupMean()).isCloseTo(0.2, within(0.04));
              assertThat(highRateGroup.percentOfEvents()).isEqualTo(100);
            });
  }

  @Test
  void attributesDegradationToLabelAndPhase() {
    Findings findings =
        createSteadySimulator()
            .addEffect(request -> request.label = "page" + random.nextInt(3))
            .addEffect(
                request -> request.label.equals("page1") && request.isWithin(0.5, 0.85),
                request -> request.addDelay(RequestPhase.DOWNLOAD, 1200))
            .detectFindings();

    ExcessTime excessTime = selectFindings(findings, SlowdownSource.class).get(0).excess();
    assertThat(excessTime.labels().names()).containsExactly("page1");
    assertThat(excessTime.labels().percentOfExcess()).isCloseTo(100, within(1e-6));
    assertThat(excessTime.phase().phase()).isEqualTo(RequestPhase.DOWNLOAD);
  }

  @Test
  void estimatesFromSubsampleOfLargeTest() {
    Findings findings =
        new TestPlanSimulator(random, TestPlanSimulator.LoadShape.STEADY, 20, 1200)
            .addEffect(request -> request.hostname = "host" + request.threadIndex % 2)
            .addEffect(request -> request.scaleTimes(1 + request.threadIndex % 2))
            .detectFindings();

    RequestGroup group = selectFindings(findings, GroupSlowdown.class).get(0).slowGroup().group();
    assertThat(group.isEstimate()).isTrue();
    // With a mean think time of 200 ms, a thread's cycle takes 366 ms instead of 283 ms.
    assertThat(group.percentOfRequests()).isCloseTo(100.0 * 283 / (283 + 366), within(1.0));
  }
}
