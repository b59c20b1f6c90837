package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TraitTest {
  @Test
  void anEngine_inheritsFromItsParent() {
    assertThat(OS3.has(Trait.since(ES7).droppedIn(ES8))).isTrue();
    assertThat(OS3.has(Trait.since(ES7).droppedIn(OS2))).isFalse();
    assertThat(OS3.has(Trait.since(ES8))).isFalse();
    assertThat(ES7.has(Trait.since(OS2))).isFalse();
    assertThat(OS3.has(Trait.since(ES7, OS3).droppedIn(OS2))).isTrue();
  }
}
