package jtlanalyze.chart;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Chart colors as 0xRRGGBB, distinguishable by color-blind users. */
public final class Palette {
  /** Reserved for failures and regressions. */
  public static final int FAILURE_COLOR = 0xD7191C;

  public static final int SUCCESS_COLOR = 0x0072B2;
  public static final int IMPROVEMENT_COLOR = 0x009E73;
  public static final int NEUTRAL_COLOR = 0xB8BEC6;

  /** Okabe-Ito colors, followed by dark and muted colors; none resembles {@code FAILURE_COLOR}. */
  private static final int[] SERIES_COLORS = {
    SUCCESS_COLOR,
    0xE69F00,
    IMPROVEMENT_COLOR,
    0xCC79A7,
    0x56B4E9,
    0x332288,
    0x999933,
    0x222222,
    0x8C510A,
    0x808890
  };

  /** In ascending order of sample count. */
  private static final int[] HEAT_MAP_COLORS = {
    0xDCEBF7, 0xB0D2EC, 0x7DB3DC, 0x4B92C8, 0x226FB0, 0x0D4A8C, 0x06285A
  };

  private static final int[] DARK_MODE_HEAT_MAP_COLORS = {
    0x1F3650, 0x234E78, 0x2869A3, 0x3C88C8, 0x68A9DE, 0x9FCBEE, 0xDCEEFB
  };

  /** The maximum number of series that have distinct colors in one chart. */
  public static final int SERIES_COLOR_COUNT = SERIES_COLORS.length;

  /** Replaces the colors that lack contrast on a dark background, or are too prominent on it. */
  private static final Map<Integer, Integer> DARK_MODE_COLORS =
      Map.of(
          FAILURE_COLOR,
          0xFF5C5C,
          SUCCESS_COLOR,
          0x3B93E8,
          IMPROVEMENT_COLOR,
          0x1FBF92,
          NEUTRAL_COLOR,
          0x5E6977,
          0x56B4E9,
          0x92DDF2,
          0x332288,
          0x9785F0,
          0x222222,
          0xE8EAED,
          0x8C510A,
          0xB9793A);

  private Palette() {}

  /** Returns the equivalent of {@code color} on a dark background, where a heat map is reversed. */
  public static int getDarkModeColor(int color) {
    int heatMapIndex = getHeatMapColors().indexOf(color);
    return heatMapIndex < 0
        ? DARK_MODE_COLORS.getOrDefault(color, color)
        : DARK_MODE_HEAT_MAP_COLORS[heatMapIndex];
  }

  public static int getSeriesColor(int seriesIndex) {
    return SERIES_COLORS[seriesIndex % SERIES_COLOR_COUNT];
  }

  /** Returns the heat map colors in ascending order of sample count. */
  public static List<Integer> getHeatMapColors() {
    return Arrays.stream(HEAT_MAP_COLORS).boxed().toList();
  }
}
