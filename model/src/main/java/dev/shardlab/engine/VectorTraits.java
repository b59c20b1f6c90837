package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.ES9;
import static dev.shardlab.engine.Engine.OS2;

/** How the engines differ in vector search. */
public final class VectorTraits {
  /**
   * Vectors are those of the k-NN plug-in: {@code knn_vector}, with its own query and script
   * functions.
   */
  public static final Trait KNN_PLUGIN = Trait.since(OS2);

  /** A {@code dense_vector} can be searched, by a {@code knn} section or query. */
  public static final Trait KNN_SECTION = Trait.since(ES8);

  /** The default {@code index_options} depend on the number of dimensions. */
  public static final Trait QUANTIZES_BY_DIMENSIONS = Trait.since(ES9);

  /**
   * A source is shown without its vectors, unless the request includes fields by name or pattern.
   */
  public static final Trait HIDES_VECTORS_IN_SOURCE = Trait.since(ES9);

  private VectorTraits() {}
}
