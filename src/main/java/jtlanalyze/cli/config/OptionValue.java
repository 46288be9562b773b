package jtlanalyze.cli.config;

/**
 * An option's argument that is not from the command line.
 *
 * @param origin a file and line, or a property name, for error messages
 */
public record OptionValue(String text, String origin) {}
