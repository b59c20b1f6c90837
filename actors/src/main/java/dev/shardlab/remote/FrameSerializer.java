package dev.shardlab.remote;

import dev.shardlab.wire.Wire;
import java.util.List;
import org.apache.pekko.serialization.JSerializer;

/** Lets Artery carry frames by Kryo, which reads registered classes only. */
public final class FrameSerializer extends JSerializer {
  private static final int IDENTIFIER = 9300;

  private final Wire wire = new Wire(List.of(Frame.class));

  @Override
  public int identifier() {
    return IDENTIFIER;
  }

  @Override
  public boolean includeManifest() {
    return false;
  }

  @Override
  public byte[] toBinary(Object frame) {
    return wire.write(frame);
  }

  @Override
  public Object fromBinaryJava(byte[] bytes, Class<?> manifest) {
    return wire.read(bytes, Frame.class);
  }
}
