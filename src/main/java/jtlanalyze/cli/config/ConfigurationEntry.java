package jtlanalyze.cli.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import jtlanalyze.diagnostic.UserException;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A key of a YAML file with its value. Scalars are read as strings, so 99.90 and 007 are passed to
 * the option unchanged.
 */
record ConfigurationEntry(Path file, ScalarNode keyNode, Node valueNode) {
  private static final Set<String> NULL_LITERALS = Set.of("", "~", "null");

  /** Returns the top-level entries of {@code yamlText}, which is the content of {@code file}. */
  static List<ConfigurationEntry> parseEntries(Path file, String yamlText) {
    try {
      return new Compose(LoadSettings.builder().build())
          .composeString(yamlText)
          .map(root -> listEntries(file, root))
          .orElse(List.of());
    } catch (MarkedYamlEngineException e) {
      throw new UserException(
          formatOrigin(file, e.getProblemMark())
              + ": invalid YAML: "
              + e.getProblem()
              + ". Put a value with special characters in single quotes.");
    } catch (YamlEngineException e) {
      throw new UserException(file + ": invalid YAML: " + e.getMessage());
    } catch (StackOverflowError e) {
      throw new UserException(file + ": invalid YAML: the nesting is too deep.");
    }
  }

  String getKey() {
    return keyNode.getValue();
  }

  /** Returns the entries of the section that this key begins. */
  List<ConfigurationEntry> listChildren() {
    return listEntries(file, valueNode);
  }

  /** Returns the value of an option that is not repeatable. */
  OptionValue readSingleValue() {
    return readScalar(valueNode);
  }

  /**
   * Returns the values of a repeatable option.
   *
   * @param takesPairs whether the values have the form NAME=VALUE, which a mapping can express
   */
  List<OptionValue> readValues(boolean takesPairs) {
    boolean isList = valueNode instanceof SequenceNode;
    List<OptionValue> values = new ArrayList<>();
    for (Node item : isList ? ((SequenceNode) valueNode).getValue() : List.of(valueNode)) {
      if (item instanceof MappingNode && (takesPairs || isList)) {
        // YAML also reads the unquoted list item "Login: p95<1s" as a mapping.
        for (ConfigurationEntry pair : listEntries(file, item)) {
          OptionValue value = readScalar(pair.valueNode);
          String text = pair.getKey() + (takesPairs ? "=" : ": ") + value.text();
          values.add(new OptionValue(text, value.origin()));
        }
      } else {
        values.add(readScalar(item));
      }
    }
    return values;
  }

  /** Returns an exception whose message is the file, the key's line and {@code problem}. */
  UserException createException(String problem) {
    return createException(file, keyNode, problem);
  }

  private OptionValue readScalar(Node node) {
    if (isNull(node)) {
      throw createException(file, node, "'" + getKey() + "' has no value.");
    }
    if (!(node instanceof ScalarNode scalar)) {
      String actual = node instanceof SequenceNode ? "a list" : "a mapping";
      throw createException(
          file, node, "expected a single value for '" + getKey() + "', found " + actual + ".");
    }
    return new OptionValue(scalar.getValue(), formatOrigin(file, node.getStartMark()));
  }

  private static List<ConfigurationEntry> listEntries(Path file, Node node) {
    if (isNull(node)) {
      return List.of();
    }
    if (!(node instanceof MappingNode mapping)) {
      throw createException(file, node, "expected entries of the form 'option: value'.");
    }
    List<ConfigurationEntry> entries = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    for (NodeTuple tuple : mapping.getValue()) {
      if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
        throw createException(file, tuple.getKeyNode(), "expected an option name as the key.");
      }
      if (!keys.add(key.getValue())) {
        throw createException(
            file, key, "duplicate key '" + key.getValue() + "'. Use a list for several values.");
      }
      entries.add(new ConfigurationEntry(file, key, tuple.getValueNode()));
    }
    return entries;
  }

  private static boolean isNull(Node node) {
    return node instanceof ScalarNode scalar
        && scalar.isPlain()
        && NULL_LITERALS.contains(scalar.getValue());
  }

  private static UserException createException(Path file, Node node, String problem) {
    return new UserException(formatOrigin(file, node.getStartMark()) + ": " + problem);
  }

  private static String formatOrigin(Path file, Optional<Mark> mark) {
    return file + mark.map(position -> ", line " + (position.getLine() + 1)).orElse("");
  }
}
