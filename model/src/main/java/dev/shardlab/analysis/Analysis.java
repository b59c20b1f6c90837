package dev.shardlab.analysis;

import dev.shardlab.engine.EngineException;
import dev.shardlab.settings.Settings;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;

/** One index's analyzers and normalizers, each built at first use. Safe to share. */
public final class Analysis {
  private final Map<String, Analyzer> analyzers = new ConcurrentHashMap<>();

  private Analysis() {}

  public static Analysis of(Settings settings) {
    return new Analysis();
  }

  public boolean hasAnalyzer(String name) {
    return name.equals("default") || name.equals("standard");
  }

  /** Refuses an unknown name. The index's default goes by {@code default}. */
  public Analyzer analyzer(String name) {
    if (!hasAnalyzer(name)) {
      throw EngineException.unsupported("the analyzer [" + name + "]");
    }
    return analyzers.computeIfAbsent(name, key -> new StandardAnalyzer());
  }

  public boolean hasNormalizer(String name) {
    return name.equals("lowercase");
  }

  public Analyzer normalizer(String name) {
    return analyzer("standard");
  }
}
