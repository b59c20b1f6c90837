package dev.shardlab.json;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class WildcardsTest {
  @Property(tries = 500, seed = "1")
  void matches_agreesWithARegularExpression(
      @ForAll @Chars({'a', 'b', '*'}) @StringLength(max = 6) String pattern,
      @ForAll @Chars({'a', 'b'}) @StringLength(max = 6) String name) {
    assertThat(Wildcards.matches(pattern, name))
        .isEqualTo(name.matches(pattern.replace("*", ".*")));
  }
}
