; Installs for one user, without an administrator. __init__.py gives the values in capitals.
; Settings lie in %LOCALAPPDATA%\kinner and projects wherever the user put them: neither is touched.

Unicode true
; Debian's NSIS can make a 64-bit installer, which Wine runs without its 32-bit half.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
  Target amd64-unicode
!endif
SetCompressor ${COMPRESSOR}
SetDatablockOptimize off ; its search for equal files takes minutes among 25,000
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Kinner"
!define PROJECT "Software\Classes\Kinner.Project"
!define HOME "$INSTDIR\${RUNTIME}"
!define ICON "${HOME}\kinner.ico"
; pythonw.exe has no console, and the workers are started from the same program.
!define WINDOW "${HOME}\pythonw.exe"
!define ARGUMENTS "-I -m kinner.cli"

Name "Kinner"
BrandingText "Kinner ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Kinner"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"

!define MUI_ICON "${SOURCE}\kinner.ico"
!define MUI_UNICON "${SOURCE}\kinner.ico"
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${ARGUMENTS}"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(WhatStays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses between these, and the first serves all others.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
LangString ProjectType ${LANG_ENGLISH} "Kinner project"
LangString ProjectType ${LANG_SIMPCHINESE} "Kinner 项目"
LangString StillRunning ${LANG_ENGLISH} "Kinner is running. Close it, then choose Retry."
LangString StillRunning ${LANG_SIMPCHINESE} "Kinner 正在运行。请先关闭它，再点击“重试”。"
LangString NotWritable ${LANG_ENGLISH} "You may not write to this folder. Choose one of your own."
LangString NotWritable ${LANG_SIMPCHINESE} "你没有写入这个文件夹的权限。请选择一个自己的文件夹。"
LangString WhatStays ${LANG_ENGLISH} "Kinner will be removed. Your projects and settings stay."
LangString WhatStays ${LANG_SIMPCHINESE} "即将卸载 Kinner。你的项目和设置都会保留。"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 "ProductName" "Kinner"
VIAddVersionKey /LANG=0 "FileDescription" "Kinner"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "LegalCopyright" ""

; A program that is running cannot be opened for writing, and would be left half deleted.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${HOME}\${program}"
    ClearErrors
    FileOpen $0 "${HOME}\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro EditPath verb
  ExecWait '"${WINDOW}" -I "${HOME}\user_path.py" ${verb} "${HOME}\bin"'
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function CheckFolder
  ClearErrors
  CreateDirectory "${HOME}"
  ${If} ${Errors}
    MessageBox MB_ICONEXCLAMATION "$(NotWritable)"
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro WaitUntilClosed pythonw.exe
  !insertmacro WaitUntilClosed python.exe
  SetDetailsPrint textonly
  RMDir /r "${HOME}" ; an older version's modules must not mix with these
  SetOutPath "${HOME}"
  File /r "${SOURCE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  SetOutPath "$DOCUMENTS" ; the folder that Kinner starts in
  CreateShortcut "$SMPROGRAMS\Kinner.lnk" "${WINDOW}" "${ARGUMENTS}" "${ICON}"
  !insertmacro EditPath add

  WriteRegStr HKCU "Software\Classes\.kinner" "" "Kinner.Project"
  WriteRegStr HKCU "${PROJECT}" "" "$(ProjectType)"
  WriteRegStr HKCU "${PROJECT}\Application" "ApplicationName" "Kinner"
  WriteRegStr HKCU "${PROJECT}\DefaultIcon" "" "${ICON}"
  WriteRegStr HKCU "${PROJECT}\shell\open\command" "" '"${WINDOW}" ${ARGUMENTS} open "%1"'
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${LISTING}" "DisplayName" "Kinner"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${ICON}"
  WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed pythonw.exe
  !insertmacro WaitUntilClosed python.exe
  SetDetailsPrint textonly
  !insertmacro EditPath remove
  Delete "$SMPROGRAMS\Kinner.lnk"
  DeleteRegKey HKCU "Software\Classes\.kinner"
  DeleteRegKey HKCU "${PROJECT}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro AnnounceFileTypes
  RMDir /r "${HOME}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR" ; only if the user has put nothing there
SectionEnd
