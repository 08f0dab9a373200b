<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.toolrack</groupId>
    <artifactId>toolrack-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>toolrack-http-target</artifactId>
  <name>Toolrack HTTP target</name>
  <description>Runs tools that are HTTP request templates, and makes them from OpenAPI documents.</description>

  <dependencies>
    <dependency>
      <groupId>dev.toolrack</groupId>
      <artifactId>toolrack-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
      <version>2.7</version>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>
</project>
