package jtlanalyze.output.html;

import java.util.List;

/**
 * A heading and the blocks below it. The navigation bar links to its {@code id}.
 *
 * @param blocks mutable while the page is written
 */
public record PageSection(String id, String heading, String subtitle, List<PageBlock> blocks) {}
