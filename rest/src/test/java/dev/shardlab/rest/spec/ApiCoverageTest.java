package dev.shardlab.rest.spec;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.rest.RestFixture;
import dev.shardlab.rest.RestResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Every path and parameter that OpenSearch publishes is either taken, or refused as unsupported.
 */
class ApiCoverageTest extends RestFixture {
  /** No route takes it, so a request with it is checked but never run. */
  private static final String UNKNOWN = "no_such_parameter";

  @Test
  void noValidRequest_isBlamedOnItsSender() throws IOException {
    switchTo(Engine.OS2);
    List<String> requests = new ArrayList<>();
    for (Endpoint endpoint : new Specification().endpoints()) {
      List<String> queries = new ArrayList<>(List.of(""));
      endpoint
          .definition()
          .path("params")
          .fieldNames()
          .forEachRemaining(name -> queries.add("&" + name + "=true"));
      for (JsonNode url : endpoint.definition().at("/url/paths")) {
        String path = url.path("path").asText().replaceAll("\\{\\w+}", "x");
        for (JsonNode method : url.path("methods")) {
          // An answer to HEAD has no body to tell its cause by.
          String verb = method.asText().replace("HEAD", "GET");
          queries.forEach(query -> requests.add(verb + " " + path + "?" + UNKNOWN + query));
        }
      }
    }
    assertThat(requests).hasSizeGreaterThan(2_000).filteredOn(this::isBlamed).isEmpty();
  }

  private boolean isBlamed(String request) {
    RestResponse response = send(request);
    String reason = response.json().at("/error/reason").asText();
    return !reason.endsWith("is not supported by Shardlab")
        && !reason.endsWith("unrecognized parameter: [" + UNKNOWN + "]");
  }
}
