<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.assay</groupId>
    <artifactId>assay-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>assay-lint</artifactId>
  <packaging>pom</packaging>
  <name>Assay lint</name>
  <description>Runs Checkstyle on all Java code. As a module of its own, it runs while the grader compiles.</description>

  <profiles>
    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-checkstyle-plugin</artifactId>
            <version>3.6.0</version>
            <dependencies>
              <dependency>
                <groupId>com.puppycrawl.tools</groupId>
                <artifactId>checkstyle</artifactId>
                <version>12.3.1</version>
              </dependency>
            </dependencies>
            <configuration>
              <configLocation>${project.basedir}/checkstyle.xml</configLocation>
              <sourceDirectories>
                <directory>${project.basedir}/../solver/src/main/java</directory>
                <directory>${project.basedir}/../solver/src/test/java</directory>
                <directory>${project.basedir}/../grader/src/main/java</directory>
                <directory>${project.basedir}/../grader/src/test/java</directory>
                <directory>${project.basedir}/../grader/api/src/main/java</directory>
                <directory>${project.basedir}/../grader/api/src/test/java</directory>
                <directory>${project.basedir}/../bench/src/main/java</directory>
                <directory>${project.basedir}/../bench/src/test/java</directory>
                <directory>${project.basedir}/../.ci/outside-project/src/test/java</directory>
              </sourceDirectories>
              <excludes>**/module-info.java</excludes>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
