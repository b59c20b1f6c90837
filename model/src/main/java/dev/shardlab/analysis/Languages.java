package dev.shardlab.analysis;

import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.bg.BulgarianAnalyzer;
import org.apache.lucene.analysis.bn.BengaliAnalyzer;
import org.apache.lucene.analysis.br.BrazilianAnalyzer;
import org.apache.lucene.analysis.ca.CatalanAnalyzer;
import org.apache.lucene.analysis.cjk.CJKAnalyzer;
import org.apache.lucene.analysis.ckb.SoraniAnalyzer;
import org.apache.lucene.analysis.cz.CzechAnalyzer;
import org.apache.lucene.analysis.da.DanishAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.et.EstonianAnalyzer;
import org.apache.lucene.analysis.eu.BasqueAnalyzer;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.fi.FinnishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.ga.IrishAnalyzer;
import org.apache.lucene.analysis.gl.GalicianAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.hu.HungarianAnalyzer;
import org.apache.lucene.analysis.hy.ArmenianAnalyzer;
import org.apache.lucene.analysis.id.IndonesianAnalyzer;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.lt.LithuanianAnalyzer;
import org.apache.lucene.analysis.lv.LatvianAnalyzer;
import org.apache.lucene.analysis.nl.DutchAnalyzer;
import org.apache.lucene.analysis.no.NorwegianAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.analysis.sr.SerbianAnalyzer;
import org.apache.lucene.analysis.sv.SwedishAnalyzer;
import org.apache.lucene.analysis.th.ThaiAnalyzer;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;
import org.jspecify.annotations.Nullable;

/** The language analyzers and their stop words. */
final class Languages {
  /** The analyzer is made from stop words and from words that it must not stem. */
  record Language(
      Supplier<CharArraySet> stopWords,
      BiFunction<CharArraySet, CharArraySet, Analyzer> analyzer) {}

  private Languages() {}

  static @Nullable Language named(String name) {
    return switch (name) {
      case "arabic" -> new Language(ArabicAnalyzer::getDefaultStopSet, ArabicAnalyzer::new);
      case "armenian" -> new Language(ArmenianAnalyzer::getDefaultStopSet, ArmenianAnalyzer::new);
      case "basque" -> new Language(BasqueAnalyzer::getDefaultStopSet, BasqueAnalyzer::new);
      case "bengali" -> new Language(BengaliAnalyzer::getDefaultStopSet, BengaliAnalyzer::new);
      case "brazilian" ->
          new Language(BrazilianAnalyzer::getDefaultStopSet, BrazilianAnalyzer::new);
      case "bulgarian" ->
          new Language(BulgarianAnalyzer::getDefaultStopSet, BulgarianAnalyzer::new);
      case "catalan" -> new Language(CatalanAnalyzer::getDefaultStopSet, CatalanAnalyzer::new);
      case "czech" -> new Language(CzechAnalyzer::getDefaultStopSet, CzechAnalyzer::new);
      case "danish" -> new Language(DanishAnalyzer::getDefaultStopSet, DanishAnalyzer::new);
      case "dutch" -> new Language(DutchAnalyzer::getDefaultStopSet, DutchAnalyzer::new);
      case "english" -> new Language(EnglishAnalyzer::getDefaultStopSet, EnglishAnalyzer::new);
      case "estonian" -> new Language(EstonianAnalyzer::getDefaultStopSet, EstonianAnalyzer::new);
      case "finnish" -> new Language(FinnishAnalyzer::getDefaultStopSet, FinnishAnalyzer::new);
      case "french" -> new Language(FrenchAnalyzer::getDefaultStopSet, FrenchAnalyzer::new);
      case "galician" -> new Language(GalicianAnalyzer::getDefaultStopSet, GalicianAnalyzer::new);
      case "german" -> new Language(GermanAnalyzer::getDefaultStopSet, GermanAnalyzer::new);
      case "hindi" -> new Language(HindiAnalyzer::getDefaultStopSet, HindiAnalyzer::new);
      case "hungarian" ->
          new Language(HungarianAnalyzer::getDefaultStopSet, HungarianAnalyzer::new);
      case "indonesian" ->
          new Language(IndonesianAnalyzer::getDefaultStopSet, IndonesianAnalyzer::new);
      case "irish" -> new Language(IrishAnalyzer::getDefaultStopSet, IrishAnalyzer::new);
      case "italian" -> new Language(ItalianAnalyzer::getDefaultStopSet, ItalianAnalyzer::new);
      case "latvian" -> new Language(LatvianAnalyzer::getDefaultStopSet, LatvianAnalyzer::new);
      case "lithuanian" ->
          new Language(LithuanianAnalyzer::getDefaultStopSet, LithuanianAnalyzer::new);
      case "norwegian" ->
          new Language(NorwegianAnalyzer::getDefaultStopSet, NorwegianAnalyzer::new);
      case "portuguese" ->
          new Language(PortugueseAnalyzer::getDefaultStopSet, PortugueseAnalyzer::new);
      case "romanian" -> new Language(RomanianAnalyzer::getDefaultStopSet, RomanianAnalyzer::new);
      case "russian" -> new Language(RussianAnalyzer::getDefaultStopSet, RussianAnalyzer::new);
      case "serbian" -> new Language(SerbianAnalyzer::getDefaultStopSet, SerbianAnalyzer::new);
      case "sorani" -> new Language(SoraniAnalyzer::getDefaultStopSet, SoraniAnalyzer::new);
      case "spanish" -> new Language(SpanishAnalyzer::getDefaultStopSet, SpanishAnalyzer::new);
      case "swedish" -> new Language(SwedishAnalyzer::getDefaultStopSet, SwedishAnalyzer::new);
      case "turkish" -> new Language(TurkishAnalyzer::getDefaultStopSet, TurkishAnalyzer::new);
      case "cjk" ->
          new Language(CJKAnalyzer::getDefaultStopSet, (stop, unstemmed) -> new CJKAnalyzer(stop));
      case "greek" ->
          new Language(
              GreekAnalyzer::getDefaultStopSet, (stop, unstemmed) -> new GreekAnalyzer(stop));
      case "persian" ->
          new Language(
              PersianAnalyzer::getDefaultStopSet, (stop, unstemmed) -> new PersianAnalyzer(stop));
      case "thai" ->
          new Language(
              ThaiAnalyzer::getDefaultStopSet, (stop, unstemmed) -> new ThaiAnalyzer(stop));
      default -> null;
    };
  }
}
