package dev.shardlab.dashboard.formula;

import java.util.List;
import java.util.Map;

/** A formula as it is written. Operators are calls of {@code add}, {@code gt} and the like. */
public sealed interface FormulaSyntax {
  record Numeral(double value) implements FormulaSyntax {}

  /** A field, a variable or a quoted text. */
  record Name(String text) implements FormulaSyntax {}

  /**
   * @param named arguments such as {@code kql='a: b'}
   */
  record Call(String function, List<FormulaSyntax> arguments, Map<String, String> named)
      implements FormulaSyntax {}
}
