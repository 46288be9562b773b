@echo off
rem Starts jtl-analyze. JAVA_HOME selects the JVM, and JTL_ANALYZE_OPTS adds JVM options.
setlocal DisableDelayedExpansion
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java"

rem The JVM rejects two garbage collectors, so select one only if no user option mentions GC.
set "USER_OPTIONS=- %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS% %_JAVA_OPTIONS% %JTL_ANALYZE_OPTS%"
set "USER_OPTIONS=%USER_OPTIONS:"=%"
set "GC_OPTIONS="
if "%USER_OPTIONS:GC=%"=="%USER_OPTIONS%" set "GC_OPTIONS=-XX:+UseSerialGC -Xmn48m -XX:PretenureSizeThreshold=2m"

rem The shell launcher explains these options, which reduce the time spent on JIT compilation.
set "JIT_OPTIONS=-XX:Tier3MinInvocationThreshold=2 -XX:Tier3BackEdgeThreshold=200000 -XX:Tier4MinInvocationThreshold=15"
set "JIT_OPTIONS=%JIT_OPTIONS% -XX:Tier4BackEdgeThreshold=1500000 -XX:Tier4InvocationThreshold=400000 -XX:Tier4CompileThreshold=400000"

rem Output is UTF-8, so use console code page 65001 until the program exits.
set "ORIGINAL_CODE_PAGE="
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "ORIGINAL_CODE_PAGE=%%p"
if defined ORIGINAL_CODE_PAGE chcp 65001 <nul >nul

rem java.exe loses argument characters outside the ANSI code page; the environment keeps them.
set JTL_ANALYZE_COMMAND_LINE=%*

rem A JVM that cannot start exits with status 1, which means a failed gate. So the program adds
rem STATUS_OFFSET to its own statuses. A variable named ERRORLEVEL would hide the JVM's status.
set "STATUS_OFFSET=100"
set "ERRORLEVEL="
"%JAVA%" %GC_OPTIONS% %JIT_OPTIONS% -XX:+DisplayVMOutputToStderr -XX:MaxRAMPercentage=65 %JTL_ANALYZE_OPTS% -Djtlanalyze.exitStatusOffset=%STATUS_OFFSET% -jar "%~dp0..\lib\jtl-analyze.jar" %*
set "JVM_STATUS=%ERRORLEVEL%"
if defined ORIGINAL_CODE_PAGE chcp %ORIGINAL_CODE_PAGE% <nul >nul

set /a "EXIT_STATUS=JVM_STATUS-STATUS_OFFSET"
if %EXIT_STATUS% geq 0 if %EXIT_STATUS% leq 3 exit /b %EXIT_STATUS%
rem 130 is the status after Ctrl-C.
if %JVM_STATUS% equ 130 exit /b 130
>&2 echo error: "%JAVA%" could not run jtl-analyze (exit status %JVM_STATUS%). Install Java 17 or later, or set JAVA_HOME.
>&2 echo Check the memory limit, the jar, and JTL_ANALYZE_OPTS, JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS and _JAVA_OPTIONS.
exit /b 2
