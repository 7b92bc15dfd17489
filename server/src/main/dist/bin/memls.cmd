@echo off
rem Starts memls. It finds its libraries in ..\lib, and Java in ..\runtime, JAVA_HOME or on the PATH.
setlocal
rem Windows would otherwise look for java.exe in the working folder first, which is the project's.
set "NoDefaultCurrentDirectoryInExePath=1"
set "lib=%~dp0..\lib"
set "java=java.exe"
if defined JAVA_HOME if exist "%JAVA_HOME%\bin\java.exe" set "java=%JAVA_HOME%\bin\java.exe"
if exist "%~dp0..\runtime\bin\java.exe" set "java=%~dp0..\runtime\bin\java.exe"
"%java%" "@%lib%\jvm.options" %MEMLS_JAVA_OPTS% -cp "%lib%\memls.jar" dev.memls.cli.Main %*
if %errorlevel% equ 9009 (
  echo memls: Java 17 or newer is needed. Install it, or set JAVA_HOME. 1>&2
  exit /b 2
)
exit /b %errorlevel%
