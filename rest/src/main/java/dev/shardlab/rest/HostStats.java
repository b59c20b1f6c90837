package dev.shardlab.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.management.OperatingSystemMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.MemberInfo;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.NodeNames;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * This JVM and its machine at one moment, which all nodes in it share.
 *
 * @param loadAverages over 1, 5 and 15 minutes; none where the system does not tell
 * @param openFiles negative where the system does not tell
 */
record HostStats(
    long pid,
    Usage heap,
    Usage memory,
    Usage swap,
    long cpuPercent,
    long processCpuPercent,
    List<Double> loadAverages,
    long openFiles) {
  /** The names of the parts of {@link #toJson}. */
  static final List<String> METRICS = List.of("os", "process", "jvm", "fs");

  record Usage(long total, long free) {
    long used() {
      return total - free;
    }

    long percent() {
      return total == 0 ? 0 : Math.round(100.0 * used() / total);
    }

    ObjectNode toJson() {
      return Json.object()
          .put("total_in_bytes", total)
          .put("free_in_bytes", free)
          .put("used_in_bytes", used())
          .put("free_percent", 100 - percent())
          .put("used_percent", percent());
    }
  }

  static boolean describes(Cluster cluster, int node) {
    MemberInfo member = cluster.memberInfo();
    return member == null || member.node().equals(NodeNames.of(node));
  }

  static HostStats read() {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    Runtime jvm = Runtime.getRuntime();
    return new HostStats(
        ProcessHandle.current().pid(),
        new Usage(jvm.maxMemory(), jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory()),
        new Usage(system.getTotalMemorySize(), system.getFreeMemorySize()),
        new Usage(system.getTotalSwapSpaceSize(), system.getFreeSwapSpaceSize()),
        Math.round(100 * system.getCpuLoad()),
        Math.round(100 * system.getProcessCpuLoad()),
        readLoadAverages(),
        system instanceof UnixOperatingSystemMXBean unix ? unix.getOpenFileDescriptorCount() : -1);
  }

  /** Its parts of a node's statistics. */
  ObjectNode toJson(long nowMillis) {
    ObjectNode json = Json.object();
    ObjectNode os =
        json.putObject("os").<ObjectNode>set("mem", memory.toJson()).set("swap", swap.toJson());
    os.putObject("cpu").put("percent", cpuPercent);
    ObjectNode process = json.putObject("process").put("open_file_descriptors", openFiles);
    process.putObject("cpu").put("percent", processCpuPercent);
    process.putObject("mem");
    json.set("jvm", jvm());
    json.putObject("fs").<ObjectNode>set("total", disk()).putArray("data");
    METRICS.forEach(metric -> json.withObjectProperty(metric).put("timestamp", nowMillis));
    return json;
  }

  /** Indices live on the heap, so that is their disk. */
  ObjectNode disk() {
    return Json.object()
        .put("total_in_bytes", heap.total())
        .put("free_in_bytes", heap.free())
        .put("available_in_bytes", heap.free());
  }

  ObjectNode heapToJson() {
    return Json.object()
        .put("heap_used_in_bytes", heap.used())
        .put("heap_used_percent", heap.percent())
        .put("heap_max_in_bytes", heap.total());
  }

  private ObjectNode jvm() {
    ObjectNode json =
        Json.object()
            .put("uptime_in_millis", ManagementFactory.getRuntimeMXBean().getUptime())
            .set("mem", heapToJson());
    json.putObject("threads")
        .put("count", ManagementFactory.getThreadMXBean().getThreadCount())
        .put("peak_count", ManagementFactory.getThreadMXBean().getPeakThreadCount());
    ObjectNode collectors = json.putObject("gc").putObject("collectors");
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      collectors
          .putObject(collector.getName())
          .put("collection_count", collector.getCollectionCount())
          .put("collection_time_in_millis", collector.getCollectionTime());
    }
    ObjectNode pools = json.putObject("buffer_pools");
    for (BufferPoolMXBean pool : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
      pools
          .putObject(pool.getName())
          .put("count", pool.getCount())
          .put("used_in_bytes", pool.getMemoryUsed())
          .put("total_capacity_in_bytes", pool.getTotalCapacity());
    }
    ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
    json.putObject("classes")
        .put("current_loaded_count", classes.getLoadedClassCount())
        .put("total_loaded_count", classes.getTotalLoadedClassCount())
        .put("total_unloaded_count", classes.getUnloadedClassCount());
    return json;
  }

  /** Java knows only the first of the three, and Linux has them all in a file. */
  private static List<Double> readLoadAverages() {
    try {
      return Stream.of(Files.readString(Path.of("/proc/loadavg")).split(" "))
          .limit(3)
          .map(Double::valueOf)
          .toList();
    } catch (IOException e) {
      return List.of();
    }
  }
}
