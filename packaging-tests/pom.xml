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

  <artifactId>toolrack-packaging-tests</artifactId>
  <name>Toolrack packaging tests</name>
  <description>One host, packed and launched in each of the ways that workers must start from.</description>

  <properties>
    <notLibrary>true</notLibrary>
    <maven.install.skip>true</maven.install.skip>
    <host>dev.toolrack.packaging.Host</host>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.toolrack</groupId>
      <artifactId>toolrack-js-target</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The large jars are made only for the tests. -->
    <profile>
      <id>packaging</id>
      <activation>
        <property>
          <name>!skipTests</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.springframework.boot</groupId>
            <artifactId>spring-boot-maven-plugin</artifactId>
            <version>4.2.0</version>
            <executions>
              <execution>
                <phase>pre-integration-test</phase>
                <goals>
                  <goal>repackage</goal>
                </goals>
                <configuration>
                  <classifier>boot</classifier>
                  <attach>false</attach>
                  <includeTools>false</includeTools>
                  <mainClass>${host}</mainClass>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- As careless as can be: no merged service files, and no Multi-Release in the manifest. -->
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <version>3.6.2</version>
            <executions>
              <execution>
                <phase>pre-integration-test</phase>
                <goals>
                  <goal>shade</goal>
                </goals>
                <configuration>
                  <createDependencyReducedPom>false</createDependencyReducedPom>
                  <outputFile>${project.build.directory}/${project.build.finalName}-shaded.jar</outputFile>
                  <transformers>
                    <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                      <mainClass>${host}</mainClass>
                    </transformer>
                  </transformers>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- The host throws if its tool gives a wrong answer, which fails the build. -->
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>integration-test</phase>
                <goals>
                  <goal>java</goal>
                </goals>
                <configuration>
                  <mainClass>${host}</mainClass>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <version>3.6.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
                <configuration>
                  <useModulePath>false</useModulePath>
                  <systemPropertyVariables>
                    <host.jars>${project.build.directory}/${project.build.finalName}</host.jars>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
