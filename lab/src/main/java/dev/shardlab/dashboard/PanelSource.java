package dev.shardlab.dashboard;

import dev.shardlab.engine.Engine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file that has been read, or several that refer to each other. */
public interface PanelSource {
  List<Panel> panels(Viewer viewer);

  /** The engine that the file was made for, if it shows that. */
  default @Nullable Engine engine() {
    return null;
  }

  /** What was passed over in reading it. */
  default List<String> notes() {
    return List.of();
  }
}
