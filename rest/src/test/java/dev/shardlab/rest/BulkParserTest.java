package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.engine.Engine;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.shard.Write;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BulkParserTest {
  private static final List<String> ITEMS =
      List.of(
          "{'index':{}}\n{}\n",
          "{'index':{'_id':ID}}\n{'a':1}\r\n",
          "\uFEFF{'index':{'_id':ID}}\n{}\n",
          "{'create':{'_id':ID}}\n{}\n",
          "{'index':{'op_type':'create','_id':ID}}\n{}\n",
          "{'delete':{'_id':ID}}\n\n",
          "{'index':{'_id':ID,'routing':'r'}}\n{}\n",
          "{'index':{'_id':ID,'routing':ID}}\n{}\n",
          "{'index':{'routing':ID}}\n{}\n",
          "{ 'index' : { '_index':'other', '_id' : ID , 'require_alias':true } }\n{}\n",
          "{'index':{'_id':ID,'version':3,'version_type':'external'}}\n{}\n",
          "{'update':{'_id':ID}}\n{'doc':{'a':ID}}\n");
  private static final List<String> IDS = List.of("'1'", "'22'", "3", "'é日'", "'a\\'b'", "''");

  @Test
  void anItem_meansTheSameAfterAnyOther() {
    List<String> items = new ArrayList<>();
    ITEMS.forEach(item -> IDS.forEach(id -> items.add(item.replace("ID", id))));
    for (String first : items) {
      for (String second : items) {
        assertThat(parse(first + second))
            .as(first + second)
            .containsExactly(parse(first).get(0), parse(second).get(0));
      }
    }
  }

  @Test
  void repeatedAction_stillNeedsASourceAndAShortId() {
    String first = "{'index':{'_id':'1'}}\n{}\n";

    assertThatThrownBy(() -> parse(first + "{'index':{'_id':'2'}}\n"))
        .hasMessageContaining("line [3], expected a source");
    assertThatThrownBy(() -> parse(first + first.replace("1", "x".repeat(513))))
        .hasMessageContaining("is too long");
  }

  private static List<Write> parse(String body) {
    byte[] bytes = body.replace('\'', '"').getBytes(UTF_8);
    RestRequest request =
        new RestRequest(
            "POST",
            Map.of("index", "logs"),
            Map.of(),
            bytes,
            Caller.inProcess(),
            InstantSource.system());
    return new BulkParser(request, Engine.ES7, () -> StoredScripts.NONE).parse();
  }
}
