@echo off
rem Runs epsnet from the folder above this one, on Windows. It needs Java 17 or newer. The script epsnet explains the options.
setlocal DisableDelayedExpansion

set "epsnet_java=java"
if defined JAVA_HOME set "epsnet_java=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME (if not exist "%epsnet_java%" goto missing) else (where /q java || goto missing)

set "epsnet_jvm=-Xlog:disable -XX:-UsePerfData -XX:MaxRAMPercentage=50 -Xss8m"
set "epsnet_jvm=%epsnet_jvm% -XX:FreqInlineSize=100 -XX:Tier4BackEdgeThreshold=1000000"
rem Java refuses to start with two collectors, so ours gives way to any options that the user has set.
if not defined JAVA_OPTS if not defined JDK_JAVA_OPTIONS if not defined JAVA_TOOL_OPTIONS if not defined _JAVA_OPTIONS set "epsnet_jvm=%epsnet_jvm% -XX:+UseSerialGC"

"%epsnet_java%" %epsnet_jvm% %JAVA_OPTS% -cp "%~dp0..\lib\*" dev.epsnet.cli.Main %*
exit /b %ERRORLEVEL%

:missing
>&2 echo epsnet: Java was not found. Install Java 17 or newer, or set JAVA_HOME.
exit /b 1
