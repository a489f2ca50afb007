#include "platform/signals.h"

#include <signal.h>
#include <windows.h>

// It runs on a thread of its own. Returning false lets Windows end the process.
static BOOL WINAPI note(DWORD event) {
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) {
        return !signal_note(SIGINT);
    }
    signal_note(SIGTERM);
    Sleep(INFINITE); // after any other event it ends on our return, or else in five seconds
    return TRUE;
}

// The handler that was added last is asked first.
void signals_catch(void) {
    SetConsoleCtrlHandler(note, FALSE);
    SetConsoleCtrlHandler(note, TRUE);
}
