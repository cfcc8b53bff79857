<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.epsnet</groupId>
    <artifactId>epsnet-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>epsnet-bom</artifactId>
  <packaging>pom</packaging>
  <description>The versions of epsnet's modules, for other projects to import.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.epsnet</groupId>
        <artifactId>epsnet-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.epsnet</groupId>
        <artifactId>epsnet-manifolds</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.epsnet</groupId>
        <artifactId>epsnet-activations</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.epsnet</groupId>
        <artifactId>epsnet-approximators</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.epsnet</groupId>
        <artifactId>epsnet-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.epsnet</groupId>
        <artifactId>epsnet-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.epsnet</groupId>
        <artifactId>epsnet-onnx</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.epsnet</groupId>
        <artifactId>epsnet-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <!-- Installs it without its parent, so that it manages epsnet's own versions and no library's. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <version>1.8.0</version>
        <executions>
          <execution>
            <phase>process-resources</phase>
            <goals>
              <goal>flatten</goal>
            </goals>
            <configuration>
              <updatePomFile>true</updatePomFile>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <pomElements>
                <description>keep</description>
                <dependencyManagement>interpolate</dependencyManagement>
                <dependencies>remove</dependencies>
              </pomElements>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
