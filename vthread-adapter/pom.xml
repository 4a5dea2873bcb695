<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.triloop</groupId>
    <artifactId>triloop-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>vthread-adapter</artifactId>
  <description>The Triloop API on virtual threads and blocking JDK I/O.</description>

  <properties>
    <module.name>io.triloop.vthread</module.name>
    <triloop.runtime>vthread</triloop.runtime>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.triloop</groupId>
      <artifactId>loop-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.triloop</groupId>
      <artifactId>loop-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.reactivestreams</groupId>
      <artifactId>reactive-streams-tck-flow</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- With -Dtest, Surefire loads whichever of loop-core's tests match. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.support</groupId>
      <artifactId>testng-engine</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The contract suite, and nothing else of loop-core's tests. -->
          <dependenciesToScan>
            <dependency>io.triloop:loop-core:test-jar</dependency>
          </dependenciesToScan>
          <includes>
            <include>io/triloop/contract/**/*Test.java</include>
            <include>io/triloop/vthread/**/*Test.java</include>
          </includes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
