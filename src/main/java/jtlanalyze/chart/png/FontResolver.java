package jtlanalyze.chart.png;

import static java.util.Objects.requireNonNull;

import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.GraphicsEnvironment;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jtlanalyze.diagnostic.UserException;
import org.jspecify.annotations.Nullable;

/**
 * Selects fonts: a bundled font, for identical output on every platform, or an installed font for
 * text with glyphs that the bundled fonts lack.
 */
final class FontResolver {
  private static final String DEFAULT_FONT_RESOURCE =
      "/net/sf/jasperreports/fonts/dejavu/DejaVuSans.ttf";
  private static final String HAN_FONT_RESOURCE = "/fonts/ttf/NotoSansSC/NotoSansSC-Regular.ttf";

  /** These consist of installed fonts, and throw an Error on use if there are none. */
  private static final Set<String> LOGICAL_FAMILIES =
      Set.of(Font.DIALOG, Font.DIALOG_INPUT, Font.MONOSPACED, Font.SANS_SERIF, Font.SERIF);

  private static final Map<String, Font> BUNDLED_FONTS_BY_RESOURCE = new ConcurrentHashMap<>();
  private static final List<Font> FALLBACK_FONT_CACHE = new ArrayList<>();

  private FontResolver() {}

  static Font getDefaultFont(float fontSize) {
    return getBundledFont(DEFAULT_FONT_RESOURCE).deriveFont(fontSize);
  }

  /** Returns a font that can display every character of {@code text}, or null if there is none. */
  static @Nullable Font findFontForText(String text, float fontSize) {
    Font font = getBundledFont(DEFAULT_FONT_RESOURCE);
    // The Han font file is 10 MB, so it is loaded only for text that it may cover.
    if (!canDisplay(font, text) && text.codePoints().anyMatch(FontResolver::isChineseOrJapanese)) {
      font = getBundledFont(HAN_FONT_RESOURCE);
    }
    font = canDisplay(font, text) ? font : findInstalledFont(text);
    return font == null ? null : font.deriveFont(fontSize);
  }

  /** Matches radicals, punctuation, kana, ideographs and full-width forms. */
  private static boolean isChineseOrJapanese(int codePoint) {
    return (codePoint >= 0x2E80 && codePoint <= 0x9FFF)
        || (codePoint >= 0xFF00 && codePoint <= 0xFFEF)
        || Character.isIdeographic(codePoint);
  }

  private static boolean canDisplay(Font font, String text) {
    return font.canDisplayUpTo(text) < 0;
  }

  private static synchronized @Nullable Font findInstalledFont(String text) {
    Optional<Font> cachedFont =
        FALLBACK_FONT_CACHE.stream().filter(font -> canDisplay(font, text)).findFirst();
    if (cachedFont.isPresent()) {
      return cachedFont.get();
    }
    Optional<Font> installedFont =
        InstalledFontsHolder.FONTS.stream().filter(font -> canDisplay(font, text)).findFirst();
    installedFont.ifPresent(FALLBACK_FONT_CACHE::add);
    return installedFont.orElse(null);
  }

  /** Lazy initialization holder, since enumerating the installed fonts is slow. */
  private static final class InstalledFontsHolder {
    static final List<Font> FONTS =
        Arrays.stream(
                GraphicsEnvironment.getLocalGraphicsEnvironment()
                    .getAvailableFontFamilyNames(Locale.ROOT))
            .filter(family -> !LOGICAL_FAMILIES.contains(family))
            .sorted(
                Comparator.comparing(
                    (String family) -> !family.contains("Sans") || family.contains("Mono")))
            .map(family -> new Font(family, Font.PLAIN, 1))
            .toList();
  }

  private static Font getBundledFont(String resourcePath) {
    return BUNDLED_FONTS_BY_RESOURCE.computeIfAbsent(resourcePath, FontResolver::loadBundledFont);
  }

  private static Font loadBundledFont(String resourcePath) {
    initializeFontManager();
    String cacheDirectory = System.getProperty(FontCache.DIRECTORY_PROPERTY);
    if (cacheDirectory != null) {
      try {
        return Font.createFont(
            Font.TRUETYPE_FONT,
            FontCache.extractResource(
                    requireNonNull(FontResolver.class.getResource(resourcePath)),
                    Path.of(cacheDirectory))
                .toFile());
      } catch (IOException | FontFormatException | InvalidPathException e) {
        // The cache affects only the speed.
      }
    }
    try (InputStream in = requireNonNull(FontResolver.class.getResourceAsStream(resourcePath))) {
      // AWT copies the stream to a temporary file, which it deletes itself.
      return Font.createFont(Font.TRUETYPE_FONT, in);
    } catch (IOException e) {
      throw new UserException(
          "cannot extract the font to "
              + System.getProperty("java.io.tmpdir")
              + " (set TMPDIR to a writable directory with free space)",
          e);
    } catch (FontFormatException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Throws an {@link InternalError} if AWT has no font configuration. In that case, creating a font
   * from a stream would leak its temporary file and report an IOException.
   */
  private static void initializeFontManager() {
    try {
      Font.createFont(Font.TRUETYPE_FONT, new File(System.getProperty("java.home"), "release"));
    } catch (FontFormatException | IOException expected) {
      // The file is not a font, which AWT detects after the initialization.
    } catch (RuntimeException e) {
      // Java 17 throws the InternalError itself.
      throw new InternalError(e);
    }
  }
}
