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

  <artifactId>epsnet-core</artifactId>
  <description>The embedded API: builds, evaluates, saves and loads models.</description>

  <dependencies>
    <dependency>
      <groupId>dev.epsnet</groupId>
      <artifactId>epsnet-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.epsnet</groupId>
      <artifactId>epsnet-manifolds</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.epsnet</groupId>
      <artifactId>epsnet-activations</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.epsnet</groupId>
      <artifactId>epsnet-approximators</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.inject</groupId>
      <artifactId>guice</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.jr</groupId>
      <artifactId>jackson-jr-objects</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.albfernandez</groupId>
      <artifactId>juniversalchardet</artifactId>
    </dependency>
  </dependencies>
</project>
