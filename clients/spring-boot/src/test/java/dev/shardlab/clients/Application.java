package dev.shardlab.clients;

import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.data.elasticsearch.repository.config.EnableElasticsearchRepositories;

@SpringBootConfiguration
@EnableAutoConfiguration
@EnableElasticsearchRepositories(considerNestedRepositories = true)
class Application {}
