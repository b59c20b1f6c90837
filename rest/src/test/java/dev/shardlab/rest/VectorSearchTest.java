package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.VectorTraits;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What no build at hand can answer: OpenSearch's k-NN plug-in, and scripts. The scores follow the
 * documented formulas.
 */
class VectorSearchTest extends RestFixture {
  private static final String DOCUMENTS =
      "POST /v/_bulk?refresh {'index': {'_id': 'a'}}\n{'v': [3, 4], 'n': 1}\n{'index': {'_id': 'b'}}\n{'v': [-1, 0], 'n': 2}\n{'index': {'_id': 'c'}}\n{'n': 3}\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      l2           | 'k': 2                                | b 0.2 a 0.047619
      l2           | 'k': 1                                | b 0.2
      l2           | 'k': 1, 'filter': {'term': {'n': 1}}  | a 0.047619
      l2           | 'max_distance': 4                     | b 0.2
      l1           | 'k': 2                                | b 0.333333 a 0.142857
      linf         | 'k': 2                                | b 0.333333 a 0.2
      cosinesimil  | 'k': 2                                | a 0.8 b 0
      cosinesimil  | 'min_score': 0.5                      | a 0.8
      innerproduct | 'k': 2                                | a 4 b 0.5
      """)
  void knnQuery_scoresByTheSpace(String space, String options, String expected) {
    switchTo(Engine.OS2);
    ok(
        "PUT /v {'settings': {'index.knn': true, 'index.knn.algo_param.ef_search': 9}, 'mappings': {'properties': {'v': {'type': 'knn_vector', 'dimension': 2, 'method': {'name': 'hnsw', 'engine': 'lucene', 'space_type': '"
            + space
            + "'}}}}}");
    ok(DOCUMENTS);

    assertThat(ranking("{'knn': {'v': {'vector': [1, 0], " + options + "}}}")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ES7 | cosineSimilarity(params.q, params.f) + 1      | a 1.6 b 0
      ES8 | dotProduct(params.q, params.f) + 1            | a 4 b 0
      ES8 | l1norm(params.q, params.f)                    | a 6 b 2
      ES8 | l2norm(params.q, params.f)                    | a 4.472136 b 2
      ES8 | doc.v.magnitude + doc.v.vectorValue[1]        | a 9 b 1
      OS2 | cosineSimilarity(params.q, doc[params.f]) + 1 | a 1.6 b 0
      OS2 | l2Squared(params.q, doc[params.f])            | a 20 b 4
      """)
  void scriptFunctions_compareWithTheDocumentsVector(
      Engine engine, String script, String expected) {
    switchTo(engine);
    String type =
        engine.has(VectorTraits.KNN_PLUGIN)
            ? "'knn_vector', 'dimension'"
            : "'dense_vector', 'dims'";
    ok("PUT /v {'mappings': {'properties': {'v': {'type': " + type + ": 2}}}}");
    ok(DOCUMENTS);

    assertThat(
            ranking(
                "{'script_score': {'query': {'exists': {'field': 'v'}}, 'script': {'source': '"
                    + script
                    + "', 'params': {'q': [1, 0], 'f': 'v'}}}}"))
        .isEqualTo(expected);
  }

  private String ranking(String query) {
    DecimalFormat rounded =
        new DecimalFormat("0.######", DecimalFormatSymbols.getInstance(Locale.ROOT));
    return ok("GET /v/_search {'query': " + query + "}")
        .at("/hits/hits")
        .valueStream()
        .map(hit -> hit.path("_id").asText() + " " + rounded.format(hit.path("_score").asDouble()))
        .collect(Collectors.joining(" "));
  }

  @Test
  void knnVector_takesItsDataTypeInAnyCase_andIgnoresTheParametersOfOtherTypes() {
    switchTo(Engine.OS2);
    for (String given : List.of("byte", "BYTE")) {
      ok(
          "PUT /v {'mappings': {'properties': {'v': {'type': 'knn_vector', 'dimension': 2, 'index': true, 'data_type': '"
              + given
              + "'}}}}");

      assertThat(ok("GET /v/_mapping").at("/v/mappings/properties/v"))
          .isEqualTo(json("{'type': 'knn_vector', 'dimension': 2, 'data_type': 'BYTE'}"));
      ok("DELETE /v");
    }
  }
}
