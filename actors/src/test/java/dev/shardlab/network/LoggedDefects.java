package dev.shardlab.network;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects the defects that are logged while it is open, in place of the console. */
public final class LoggedDefects extends Handler implements AutoCloseable {
  private final Logger logger = Logger.getLogger(Defects.LOGGER);
  private final List<Throwable> errors = new CopyOnWriteArrayList<>();

  public LoggedDefects() {
    logger.addHandler(this);
    logger.setUseParentHandlers(false);
  }

  public List<Throwable> errors() {
    return errors;
  }

  @Override
  public void publish(LogRecord record) {
    errors.add(record.getThrown());
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    logger.removeHandler(this);
    logger.setUseParentHandlers(true);
  }
}
