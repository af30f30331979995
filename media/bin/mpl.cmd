@echo off
setlocal
set ELECTRON_RUN_AS_NODE=1
"%MPL_NODE%" "%~dp0..\..\dist\cli.js" %*
