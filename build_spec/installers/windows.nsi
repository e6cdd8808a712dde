; Installs for the current user alone, so it needs no administrator. windows.py gives the names.
; The player's data is in another folder, which nothing here names.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define FILE_TYPE "Tableside.File"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tableside"

Name "Tableside"
BrandingText "Tableside ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Tableside"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Tableside"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "Tableside setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${MAKERS}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Tableside ${VERSION} for you alone.$\n$\nIf you have an earlier version, your campaigns and characters stay as they are."
!define MUI_FINISHPAGE_RUN "$INSTDIR\Tableside.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your campaigns and characters are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed NAME
  ${DoWhile} ${FileExists} "$INSTDIR\${NAME}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${NAME}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "Close Tableside, then choose Retry." /SD IDCANCEL IDRETRY`
      Abort "Tableside is still open. Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; By name, so that whatever else a player has put in the folder stays.
!macro RemoveProgram
  !insertmacro WaitUntilClosed Tableside.exe
  !insertmacro WaitUntilClosed tableside-cli.exe
  ${If} ${FileExists} "$INSTDIR\Uninstall.exe"
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\Tableside.exe"
    Delete "$INSTDIR\tableside-cli.exe"
    Delete "$INSTDIR\Uninstall.exe"
  ${EndIf}
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  File /r "${PROGRAM}\*"
  CreateShortcut "$SMPROGRAMS\Tableside.lnk" "$INSTDIR\Tableside.exe"

  WriteRegStr HKCU "${CLASSES}\.tableside" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Tableside file"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\Tableside.exe,0"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\Tableside.exe" "%1"'
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${LISTING}" DisplayName "Tableside"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\Tableside.exe"
  WriteRegStr HKCU "${LISTING}" Publisher "${MAKERS}"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Tableside.lnk"
  DeleteRegKey HKCU "${CLASSES}\.tableside"
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro AnnounceFileTypes
SectionEnd
