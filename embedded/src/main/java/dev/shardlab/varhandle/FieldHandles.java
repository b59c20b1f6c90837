package dev.shardlab.varhandle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The methods of {@code sun.misc.Unsafe} that Pekko's actors call. From Java 24 the real ones print
 * a warning that only a JVM option turns off, and a library cannot set one. So the embedded jar
 * relocates that class to this one.
 */
public final class FieldHandles {
  /** Pekko finds this field by its type. */
  public static final FieldHandles INSTANCE = new FieldHandles();

  private final List<VarHandle> handles = new CopyOnWriteArrayList<>();

  private FieldHandles() {}

  /**
   * The number by which the other methods know the field. They fail for one that cannot be opened.
   */
  public synchronized long objectFieldOffset(Field field) {
    try {
      handles.add(
          MethodHandles.privateLookupIn(field.getDeclaringClass(), MethodHandles.lookup())
              .unreflectVarHandle(field));
      return handles.size() - 1L;
    } catch (IllegalAccessException e) {
      return -1; // Pekko asks for the bytes of String, and does without them.
    }
  }

  public @Nullable Object getObject(Object owner, long field) {
    return handle(field).get(owner);
  }

  public @Nullable Object getObjectVolatile(Object owner, long field) {
    return handle(field).getVolatile(owner);
  }

  public int getIntVolatile(Object owner, long field) {
    return (int) handle(field).getVolatile(owner);
  }

  public long getLongVolatile(Object owner, long field) {
    return (long) handle(field).getVolatile(owner);
  }

  public void putIntVolatile(Object owner, long field, int value) {
    handle(field).setVolatile(owner, value);
  }

  public void putObjectVolatile(Object owner, long field, @Nullable Object value) {
    handle(field).setVolatile(owner, value);
  }

  public void putOrderedObject(Object owner, long field, @Nullable Object value) {
    handle(field).setRelease(owner, value);
  }

  public boolean compareAndSwapInt(Object owner, long field, int expected, int value) {
    return handle(field).compareAndSet(owner, expected, value);
  }

  public boolean compareAndSwapObject(
      Object owner, long field, @Nullable Object expected, @Nullable Object value) {
    return handle(field).compareAndSet(owner, expected, value);
  }

  public long getAndAddLong(Object owner, long field, long delta) {
    return (long) handle(field).getAndAdd(owner, delta);
  }

  public @Nullable Object getAndSetObject(Object owner, long field, @Nullable Object value) {
    return handle(field).getAndSet(owner, value);
  }

  private VarHandle handle(long field) {
    return handles.get((int) field);
  }
}
