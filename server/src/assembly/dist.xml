<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>dist</id>
  <formats>
    <format>zip</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>src/main/dist/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/lib</directory>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>*.jar</include>
        <include>jvm.options</include>
        <include>cannot-start.sh</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>src/main/dist/notices</directory>
      <outputDirectory>notices</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/notices</directory>
      <outputDirectory>notices</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
