<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that importing it pins no version but Toolrack's own. -->
  <groupId>dev.toolrack</groupId>
  <artifactId>toolrack-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>Toolrack BOM</name>
  <description>One version for all of Toolrack's artifacts.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <properties>
    <project.build.outputTimestamp>2026-12-25T00:00:00Z</project.build.outputTimestamp>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-http-target</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-js-target</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-python-target</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-providers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-spring-ai</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-langchain4j</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-mcp</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-mcp-target</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-server</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-oauth</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-rack-file</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-opentelemetry</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.toolrack</groupId>
        <artifactId>toolrack-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
