<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.shardlab</groupId>
    <artifactId>shardlab-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>shardlab-embedded</artifactId>
  <name>Shardlab embedded</name>
  <description>An Elasticsearch or OpenSearch cluster inside your tests, in one jar that clashes with nothing.</description>

  <properties>
    <doclint>all,-missing</doclint>
  </properties>

  <dependencies>
    <!-- Optional, because the jar holds a relocated copy: nobody who depends on it needs the original. -->
    <dependency>
      <groupId>dev.shardlab</groupId>
      <artifactId>shardlab-lab</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Or a second build would relocate the jar that the first one left. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.shardlab.embed</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <artifactSet>
                <excludes>
                  <exclude>org.jspecify:*</exclude>
                  <exclude>org.apache.lucene:lucene-facet</exclude>
                  <!-- Only reading a real cluster uses these. -->
                  <exclude>software.amazon.*:*</exclude>
                  <!-- Its native libraries cannot be relocated. -->
                  <exclude>com.github.luben:*</exclude>
                  <!-- Only the distributed mode uses these. -->
                  <exclude>org.apache.pekko:pekko-cluster*</exclude>
                  <exclude>org.apache.pekko:pekko-coordination*</exclude>
                  <exclude>org.apache.pekko:pekko-pki*</exclude>
                  <exclude>org.apache.pekko:pekko-protobuf*</exclude>
                  <exclude>org.apache.pekko:pekko-remote*</exclude>
                  <exclude>org.apache.pekko:pekko-stream*</exclude>
                  <exclude>com.hierynomus:*</exclude>
                  <exclude>com.typesafe:ssl-config*</exclude>
                  <exclude>org.agrona:*</exclude>
                  <exclude>org.reactivestreams:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <includes>
                    <include>com/**</include>
                    <include>dev/**</include>
                    <include>net/**</include>
                    <include>org/**</include>
                    <include>scala/**</include>
                    <include>reference.conf</include>
                    <include>META-INF/services/**</include>
                    <include>META-INF/*LICENSE*</include>
                    <include>META-INF/*NOTICE*</include>
                  </includes>
                  <excludes>
                    <!-- LZ4 then runs in Java, without trying to load a native library. -->
                    <exclude>**/liblz4-java.*</exclude>
                    <exclude>**/LZ4JNI*</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>dev.shardlab:shardlab-embedded</artifact>
                  <includes>
                    <include>**</include>
                  </includes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>dev.shardlab.</pattern>
                  <shadedPattern>dev.shardlab.internal.</shadedPattern>
                  <excludes>
                    <exclude>dev.shardlab.embed.*</exclude>
                  </excludes>
                </relocation>
                <relocation>
                  <pattern>sun.misc.Unsafe</pattern>
                  <shadedPattern>dev.shardlab.internal.varhandle.FieldHandles</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.carrotsearch.</pattern>
                  <shadedPattern>dev.shardlab.internal.com.carrotsearch.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.esotericsoftware.</pattern>
                  <shadedPattern>dev.shardlab.internal.com.esotericsoftware.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml.</pattern>
                  <shadedPattern>dev.shardlab.internal.com.fasterxml.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.github.mustachejava.</pattern>
                  <shadedPattern>dev.shardlab.internal.com.github.mustachejava.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.tdunning.</pattern>
                  <shadedPattern>dev.shardlab.internal.com.tdunning.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.typesafe.</pattern>
                  <shadedPattern>dev.shardlab.internal.com.typesafe.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>net.jpountz.</pattern>
                  <shadedPattern>dev.shardlab.internal.net.jpountz.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.HdrHistogram.</pattern>
                  <shadedPattern>dev.shardlab.internal.org.HdrHistogram.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.</pattern>
                  <shadedPattern>dev.shardlab.internal.org.apache.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.objenesis.</pattern>
                  <shadedPattern>dev.shardlab.internal.org.objenesis.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.slf4j.</pattern>
                  <shadedPattern>dev.shardlab.internal.org.slf4j.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.tartarus.</pattern>
                  <shadedPattern>dev.shardlab.internal.org.tartarus.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.tukaani.</pattern>
                  <shadedPattern>dev.shardlab.internal.org.tukaani.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.yaml.</pattern>
                  <shadedPattern>dev.shardlab.internal.org.yaml.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>scala.</pattern>
                  <shadedPattern>dev.shardlab.internal.scala.</shadedPattern>
                </relocation>
                <!-- The host's Pekko must not read our defaults, nor our SLF4J the host's properties. -->
                <relocation>
                  <pattern>^reference\.conf$</pattern>
                  <shadedPattern>dev/shardlab/internal/reference.conf</shadedPattern>
                  <rawString>true</rawString>
                </relocation>
                <relocation>
                  <pattern>^slf4j\.</pattern>
                  <shadedPattern>shardlab.slf4j.</shadedPattern>
                  <rawString>true</rawString>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ApacheNoticeResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>dev/shardlab/internal/reference.conf</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
