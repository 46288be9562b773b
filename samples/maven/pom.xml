<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- Runs a JMeter plan against a server on loopback, and evaluates gates on its results. -->
  <groupId>example</groupId>
  <artifactId>load-test</artifactId>
  <version>1.0</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <p95.limit>5s</p95.limit>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>jtlanalyze</groupId>
        <artifactId>jtl-analyze-maven-plugin</artifactId>
        <version>0.1.0</version>
        <configuration>
          <gates>
            <gate>errors &lt; 1%</gate>
            <gate>p95 &lt; ${p95.limit}</gate>
          </gates>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>analyze</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.lazerycode.jmeter</groupId>
        <artifactId>jmeter-maven-plugin</artifactId>
        <!-- Later versions require Maven 3.9. -->
        <version>3.7.0</version>
        <configuration>
          <generateReports>false</generateReports>
          <propertiesUser>
            <port>${server.port}</port>
          </propertiesUser>
        </configuration>
        <executions>
          <execution>
            <id>configuration</id>
            <goals>
              <goal>configure</goal>
            </goals>
          </execution>
          <execution>
            <id>load-test</id>
            <goals>
              <goal>jmeter</goal>
            </goals>
          </execution>
        </executions>
      </plugin>

      <!-- The remaining plugins provide the server under test. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>initialize</phase>
            <goals>
              <goal>reserve-network-port</goal>
            </goals>
            <configuration>
              <portNames>server.port</portNames>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>example.LoopbackServer</mainClass>
              <arguments>${server.port}</arguments>
              <cleanupDaemonThreads>false</cleanupDaemonThreads>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
