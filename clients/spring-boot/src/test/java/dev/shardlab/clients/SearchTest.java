package dev.shardlab.clients;

import dev.shardlab.embed.Engine;
import dev.shardlab.embed.Shardlab;
import dev.shardlab.embed.ShardlabExtension;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@SpringBootTest
abstract class SearchTest {
  static final Shardlab CLUSTER = Shardlab.builder().engine(Engine.ES8).start();

  @RegisterExtension static final ShardlabExtension SHARDLAB = new ShardlabExtension(CLUSTER);

  @DynamicPropertySource
  static void connect(DynamicPropertyRegistry properties) {
    properties.add("spring.elasticsearch.uris", CLUSTER::url);
  }
}
