package jtlanalyze.chart;

/**
 * A plot with its name, title and description.
 *
 * @param name the base name of the image and data files
 * @param description explains how to interpret the chart
 */
public record Chart(String name, String title, String description, Plot plot) {}
