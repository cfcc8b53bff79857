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

  <artifactId>epsnet-example</artifactId>
  <description>A plugin to copy from: a manifold, a function class, an activation, a backbone and a construction.</description>

  <dependencies>
    <dependency>
      <groupId>dev.epsnet</groupId>
      <artifactId>epsnet-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.epsnet</groupId>
      <artifactId>epsnet-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
