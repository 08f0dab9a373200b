@echo off
rem Starts Toolrack's command line with the Java of JAVA_HOME, or else of the PATH.
setlocal DisableDelayedExpansion

set "java=java.exe"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME (if exist "%java%" goto found) else (where /q java.exe && goto found)
echo toolrack: found no Java. Set JAVA_HOME to Java 17 or later. 1>&2
exit /b 1

:found
rem The JVM's own warnings would go to standard output.
set "options=-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -Djdk.console=java.base"

rem Only a server lives long enough to gain from the optimizing compiler.
if not "%~1"=="serve" set "options=%options% -XX:TieredStopAtLevel=1"

"%java%" %options% %TOOLRACK_OPTS% -jar "%~dp0..\lib\toolrack-cli.jar" %*
exit /b %ERRORLEVEL%
