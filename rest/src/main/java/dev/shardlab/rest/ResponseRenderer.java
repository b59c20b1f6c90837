package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import dev.shardlab.json.Json;
import dev.shardlab.memory.AllocationTracker;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Turns an answer into bytes, as {@code pretty} and {@code filter_path} ask. */
record ResponseRenderer(boolean pretty, List<String> filterPaths) {
  static final ResponseRenderer PLAIN = new ResponseRenderer(false, List.of());

  RestResponse render(Answer answer) {
    if (answer instanceof Answer.Text text) {
      return new RestResponse(
          text.status(), "text/plain; charset=UTF-8", text.text().getBytes(UTF_8));
    }
    Answer.Streamed streamed = (Answer.Streamed) answer;
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    try (JsonGenerator json = Json.FACTORY.createGenerator(new Metered(bytes))) {
      streamed.writer().writeTo(decorate(json));
      if (json.getOutputContext().getEntryCount() == 0) {
        json.writeRaw("{}"); // The filter let nothing through.
      }
      if (pretty) {
        json.writeRaw('\n');
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new RestResponse(streamed.status(), RestResponse.JSON, bytes.toByteArray());
  }

  ResponseRenderer unfiltered() {
    return new ResponseRenderer(pretty, List.of());
  }

  private JsonGenerator decorate(JsonGenerator json) {
    if (pretty) {
      DefaultIndenter lines = new DefaultIndenter("  ", "\n");
      json.setPrettyPrinter(
          new DefaultPrettyPrinter().withObjectIndenter(lines).withArrayIndenter(lines));
    }
    return pretty || !filterPaths.isEmpty()
        ? new RawValueExpander(PathFilter.apply(filterPaths, json))
        : json;
  }

  /** An answer can be far larger than what it is written from: each bucket repeats every name. */
  private static final class Metered extends OutputStream {
    private final AllocationTracker meter = new AllocationTracker();
    private final ByteArrayBuilder bytes;

    Metered(ByteArrayBuilder bytes) {
      this.bytes = bytes;
    }

    @Override
    public void write(int one) {
      bytes.write(one);
    }

    @Override
    public void write(byte[] more, int offset, int length) {
      meter.add(length);
      bytes.write(more, offset, length);
    }
  }

  /** A source is normally copied as it is. To indent or filter it, its tokens are needed. */
  private static final class RawValueExpander extends JsonGeneratorDelegate {
    RawValueExpander(JsonGenerator target) {
      super(target, false);
    }

    @Override
    public void writeRawValue(String text) throws IOException {
      try (JsonParser parser = Json.FACTORY.createParser(text)) {
        parser.nextToken();
        copyCurrentStructure(parser);
      }
    }
  }
}
