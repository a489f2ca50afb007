// Turning signals into something that the program can finish its work after.
#ifndef APP_PLATFORM_SIGNALS_H
#define APP_PLATFORM_SIGNALS_H

#include <stdbool.h>

// From now on SIGINT, SIGTERM and SIGHUP are only noted, and a write to a closed pipe or past the
// limit on file size fails in place of ending the process. A SIGINT that comes two seconds or more
// after the first signal does end it. On Windows, Ctrl-C and Ctrl-Break count as SIGINT, and
// closing the console as SIGTERM.
void signals_catch(void);
// Takes the signal as having come. Returns whether it should end the process at once.
bool signal_note(int number);
// The first that came, or 0.
int signal_caught(void);

#endif
