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

  <artifactId>toolrack-js-target</artifactId>
  <name>Toolrack JavaScript target</name>
  <description>Runs JavaScript tools in a pool of sandboxed child JVMs.</description>

  <dependencies>
    <dependency>
      <groupId>dev.toolrack</groupId>
      <artifactId>toolrack-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.graalvm.polyglot</groupId>
      <artifactId>polyglot</artifactId>
      <version>${graalvm.version}</version>
    </dependency>
    <!-- Not the "js" POM: it adds Truffle's optimizing runtime, which works only on the one
         GraalVM JDK of the same version. -->
    <dependency>
      <groupId>org.graalvm.js</groupId>
      <artifactId>js-language</artifactId>
      <version>${graalvm.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Puts the part of core-js that scripts use, and its licence, in this jar. As a dependency,
           the WebJar would be a module that nothing resolves, could lose to the host's own
           version, and would be served by Spring Boot under /webjars. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <id>core-js</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.webjars.npm</groupId>
                  <artifactId>core-js</artifactId>
                  <version>3.49.0</version>
                  <overWrite>true</overWrite>
                  <includes>
                    **/LICENSE,**/internals/*.js,**/modules/web.url*.js,
                    **/modules/web.dom-exception.*.js,**/modules/web.structured-clone.js
                  </includes>
                  <outputDirectory>${project.build.outputDirectory}</outputDirectory>
                  <fileMappers>
                    <fileMapper implementation="org.codehaus.plexus.components.io.filemappers.RegExpFileMapper">
                      <pattern>^META-INF.resources.webjars.core-js.[\d.]+.</pattern>
                      <replacement>dev/toolrack/js/core-js/</replacement>
                    </fileMapper>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
