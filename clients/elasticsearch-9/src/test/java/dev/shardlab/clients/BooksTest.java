package dev.shardlab.clients;

import static org.junit.jupiter.api.Assertions.assertEquals;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.elasticsearch._types.Refresh;
import dev.shardlab.embed.Engine;
import dev.shardlab.embed.Shardlab;
import dev.shardlab.embed.ShardlabExtension;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BooksTest {
  @RegisterExtension
  static final ShardlabExtension SHARDLAB =
      new ShardlabExtension(Shardlab.builder().engine(Engine.ES9));

  record Book(String title) {}

  static ElasticsearchClient client;

  @BeforeAll
  static void connect(Shardlab fixture) throws IOException {
    client = ElasticsearchClient.of(config -> config.host(fixture.url()));
    client.index(book -> book.index("books").id("1").document(new Book("Emma")));
  }

  @Test
  void deleting_leavesNoBook() throws IOException {
    client.delete(book -> book.index("books").id("1").refresh(Refresh.True));
    assertEquals(0, client.count().count());
  }

  @Test
  void everyOtherTest_stillHasIt() throws IOException {
    assertEquals(1, client.count().count());
  }

  @AfterAll
  static void disconnect() throws IOException {
    client.close();
  }
}
