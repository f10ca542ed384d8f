@echo off
rem scripts/serve for Windows: sets everything up and runs `dicehall serve`, passing on any flags.
setlocal
set "found="
for %%p in ("py -3" "python" "python3") do if not defined found (
    %%~p -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "found=%%~p"
)
if not defined found (
    echo Dicehall needs Python 3.11 or later, and none was found on PATH. 1>&2
    exit /b 1
)
%found% "%~dp0bootstrap.py" serve %*
