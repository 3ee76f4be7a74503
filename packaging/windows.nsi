; The Windows setup program. It writes only to the user's own folders and registry, so it needs no administrator.
; build.py defines VERSION, PROGRAM, ICON and OUTPUT, and writes the list of endings that ENDINGS names.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "vard ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\vard" ; profiles are in $LOCALAPPDATA\vard, which nothing here touches

!include MUI2.nsh
!include WinMessages.nsh

!define WINDOW "$INSTDIR\vard-window.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\org.vard.app"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs vard, which normalises historical spelling, for you alone.$\n$\nIt needs \
    no administrator, and keeps any profiles that you already have."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "vard will be removed. Your profiles, settings and texts will stay."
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
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "vard is running. Save your work and close it." /SD IDCANCEL IDCANCEL`
            Abort "vard is running, so nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro ChangePath OPTION
    nsExec::ExecToLog '"$INSTDIR\vard.exe" ${OPTION}'
    Pop $0
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!define ANNOUNCE_FILE_TYPES "System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'"

Section
    !insertmacro WaitUntilClosed vard.exe
    !insertmacro WaitUntilClosed vard-window.exe
    RMDir /r "$INSTDIR\_internal" ; an earlier version's libraries must not mix with these
    SetOutPath "$INSTDIR"
    File /r "${PROGRAM}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    !insertmacro ChangePath --add-to-path

    SetOutPath "$DOCUMENTS" ; where the shortcut starts, so that nobody saves work among the program's files
    CreateShortcut "$SMPROGRAMS\vard.lnk" "${WINDOW}"

    ; Offered under "Open with", without becoming any file's usual program.
    WriteRegStr HKCU "${CLASSES}\org.vard.text" "" "Text"
    WriteRegStr HKCU "${CLASSES}\org.vard.text\shell\open" "FriendlyAppName" "vard"
    WriteRegStr HKCU "${CLASSES}\org.vard.text\shell\open\command" "" '"${WINDOW}" "%1"'
    !macro Ending ENDING
        WriteRegStr HKCU "${CLASSES}\.${ENDING}\OpenWithProgids" "org.vard.text" ""
    !macroend
    !include "${ENDINGS}"
    !macroundef Ending
    ${ANNOUNCE_FILE_TYPES}

    WriteRegStr HKCU "${LISTING}" "DisplayName" "vard"
    WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${WINDOW}"
    WriteRegStr HKCU "${LISTING}" "Publisher" "The vard contributors"
    WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed vard.exe
    !insertmacro WaitUntilClosed vard-window.exe
    !insertmacro ChangePath --remove-from-path
    Delete "$SMPROGRAMS\vard.lnk"

    !macro Ending ENDING
        DeleteRegValue HKCU "${CLASSES}\.${ENDING}\OpenWithProgids" "org.vard.text"
    !macroend
    !include "${ENDINGS}"
    DeleteRegKey HKCU "${CLASSES}\org.vard.text"
    DeleteRegKey HKCU "${LISTING}"
    ${ANNOUNCE_FILE_TYPES}

    ; Only what was installed, in case the user has saved something here.
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\vard.exe"
    Delete "$INSTDIR\vard-window.exe"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
SectionEnd
