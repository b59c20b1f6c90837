package dev.shardlab.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.shardlab.shard.SearchClock;
import java.time.Clock;

/** Carries a deadline as the time that is left, since the clocks of two JVMs need not agree. */
public final class SearchClockSerializer extends Serializer<SearchClock> {
  private final Clock clock;

  public SearchClockSerializer(Clock clock) {
    this.clock = clock;
  }

  @Override
  public void write(Kryo kryo, Output output, SearchClock search) {
    output.writeLong(search.nowMillis());
    output.writeLong(search.deadlineMillis());
    output.writeLong(search.seed());
    output.writeLong(clock.millis());
  }

  @Override
  public SearchClock read(Kryo kryo, Input input, Class<? extends SearchClock> type) {
    return new SearchClock(input.readLong(), input.readLong(), input.readLong())
        .shifted(clock.millis() - input.readLong());
  }
}
