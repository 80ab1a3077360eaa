<?xml version="1.0" encoding="UTF-8"?>
<!-- Solr, and the launcher that runs it in its own Jetty. Maven refuses the POM of solr-core 10.0.0, which lacks versions. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>namedrop</groupId>
  <artifactId>solr-peer</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.apache.solr</groupId>
      <artifactId>solr-test-framework</artifactId>
      <version>9.10.1</version>
    </dependency>
  </dependencies>
</project>
