<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.toolrack</groupId>
    <artifactId>toolrack-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>toolrack-rack-file</artifactId>
  <name>Toolrack rack file</name>
  <description>Keeps a rack's tools, connectors and toolsets in one YAML file.</description>

  <dependencies>
    <dependency>
      <groupId>dev.toolrack</groupId>
      <artifactId>toolrack-http-target</artifactId>
    </dependency>
    <!-- Only a file with scripts needs the first, and only one with MCP servers the second. -->
    <dependency>
      <groupId>dev.toolrack</groupId>
      <artifactId>toolrack-js-target</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.toolrack</groupId>
      <artifactId>toolrack-mcp-target</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
