package dev.shardlab.bench.race;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.shardlab.json.Json;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;

/** DuckDB in this process, with its tables in memory. Its answer is a list of all the cells. */
final class DuckDb implements Contender, AutoCloseable {
  private final Connection connection;

  DuckDb() {
    try {
      connection = DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
    } catch (SQLException e) {
      throw new IllegalStateException(
          "cannot start DuckDB: build with -Pduckdb, and put bench/target/duckdb.jar on the class path",
          e);
    }
  }

  @Override
  public String name() {
    return "DuckDB";
  }

  @Override
  public boolean needs(RaceIndex index) {
    return !index.columns().isEmpty();
  }

  /** A bulk's action lines are the ones with an {@code index} key. */
  @Override
  public double load(RaceIndex index, BulkFiles bulks) {
    long start = System.nanoTime();
    run(
        """
        CREATE TABLE %s AS SELECT * EXCLUDE ("index")
        FROM read_ndjson('%s/*', columns = {"index": 'JSON', %s}) WHERE "index" IS NULL"""
            .formatted(index.name(), bulks.directory(), index.columns()));
    return (System.nanoTime() - start) / 1e9;
  }

  @Override
  public Optional<Entry> prepare(RaceSearch search) {
    return search.sql().isEmpty()
        ? Optional.empty()
        : Optional.of(new Entry(run(search.sql()), () -> run(search.sql())));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private ArrayNode run(String sql) {
    ArrayNode cells = Json.array();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        addCells(statement.getResultSet(), cells);
      }
    } catch (SQLException e) {
      throw new IllegalStateException("DuckDB refused [" + sql + "]: " + e.getMessage(), e);
    }
    return cells;
  }

  private static void addCells(ResultSet rows, ArrayNode cells) throws SQLException {
    int columns = rows.getMetaData().getColumnCount();
    while (rows.next()) {
      for (int column = 1; column <= columns; column++) {
        Object cell = rows.getObject(column);
        if (cell instanceof Number number) {
          cells.add(number.doubleValue());
        } else if (cell != null) {
          cells.add(cell.toString());
        }
      }
    }
  }
}
